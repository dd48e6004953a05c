// A texture, FLAT or as a SKY. The output is sRGB as it stands, with straight alpha.

#include "colour.glsl"
#include "sky.glsl"

uniform mat3 uRays;
uniform vec4 uPlace;    // the layout's corner in pixels, and cells to a pixel
uniform vec2 uCells;    // columns and rows of the layout
uniform int uChannel;   // RGBA, RGB, R, G, B, A
uniform vec4 uValues;   // gain, whether HDR, whether signed, the side of a check
uniform vec4 uBackdrop;

in vec2 vCorner;
out vec4 oColour;

void main() {
#ifdef SKY
  bool inside = true;
  vec4 texel = skyTexel(uRays * vec3(vCorner, 1.0));
#else
  vec2 p = (gl_FragCoord.xy - uPlace.xy) * uPlace.zw;
  bool inside = all(greaterThanEqual(p, vec2(0.0))) && all(lessThan(p, uCells));
#ifdef CUBE
  ivec2 cell = ivec2(p);
  inside = inside && (cell.x == 1 || cell.y == 1);
  int face = cell.y == 0 ? 2 : cell.y == 2 ? 3 : ivec4(1, 4, 0, 5)[cell.x & 3];
  vec4 texel = textureLod(uSky, cubeDirection(face, (fract(p) * 2.0 - 1.0) * 0.99999), uSkyLevel);
#else
  vec4 texel = textureLod(uSky, fract(p), uSkyLevel);
#endif
#endif

  texel = mix(texel, vec4(0.0), isnan(texel));
  vec3 colour = uValues.z > 0.5 ? texel.rgb * 0.5 + 0.5 : texel.rgb;
  if (uValues.y > 0.5) {
    colour = encodeSrgb(colour * uValues.x);
  } else if (uValues.x != 1.0) {
    colour = encodeSrgb(decodeSrgb(colour) * uValues.x);
  }
  float alpha = clamp(texel.a, 0.0, 1.0);
  vec4 shown = vec4(colour, alpha);
  if (uChannel > 0) {
    shown = vec4(uChannel == 1 ? colour : vec3(shown[(uChannel - 2) & 3]), 1.0);
  }
  if (uBackdrop.a > 0.0) {
    ivec2 check = ivec2(gl_FragCoord.xy / uValues.w);
    float grey = (uBackdrop.g > 0.5 ? 0.8 : 0.3) + 0.12 * float((check.x + check.y) & 1);
    shown = vec4(mix(vec3(grey), shown.rgb, shown.a), 1.0);
  }
  oColour = inside ? shown : uBackdrop;
}
