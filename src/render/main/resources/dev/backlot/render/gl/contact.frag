// The shadow on the ground: GATHERED from a view of the models from below, and later laid down.

uniform sampler2D uImage;

in vec2 vCorner;
out vec4 oColour;

void main() {
  vec2 at = vCorner * 0.5 + 0.5;
#ifdef GATHERED
  // The higher a thing is, the wider and fainter its shadow.
  const int TAPS = 48;
  float sum = 0.0;
  for (int i = 0; i < TAPS; i++) {
    float away = (float(i) + 0.5) / float(TAPS);
    vec2 around = vec2(cos(2.39996323 * float(i)), sin(2.39996323 * float(i)));
    float height = textureLod(uImage, at + 0.13 * away * sqrt(away) * around, 0.0).r;
    sum += (1.0 - height) * (1.0 - height);
  }
  oColour = vec4(sum / float(TAPS));
#else
  oColour = vec4(0.0, 0.0, 0.0, 0.85 * textureLod(uImage, at, 0.0).r);
#endif
}
