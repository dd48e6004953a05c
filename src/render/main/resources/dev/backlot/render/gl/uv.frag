// The UV view: a dimmed TEXTURE, FACES, their OVERLAPS, or else one colour. The output is sRGB.
uniform sampler2D uImage;
uniform vec4 uColour;

in vec2 vUv;

out vec4 oColour;

void main() {
#if defined(TEXTURE)
  oColour = vec4(0.06 + 0.6 * min(texture(uImage, vUv).rgb, 1.0), 1.0);
#elif defined(OVERLAPS)
  oColour = vec4(0.95, 0.15, 0.2, 0.65 * step(0.1, texture(uImage, vUv).r));
#elif defined(FACES)
  bool outside = any(greaterThan(abs(vUv - 0.5), vec2(0.5001)));
  oColour = outside ? vec4(0.9, 0.75, 0.1, 0.55) : gl_FrontFacing ? uColour : vec4(0.2, 0.5, 1.0, 0.55);
#else
  oColour = uColour;
#endif
}
