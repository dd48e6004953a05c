// A texture, FLAT or as a SKY. The output is sRGB as it stands, with straight alpha.

#include "colour.glsl"
#include "sky.glsl"

uniform mat3 uRays;
uniform mat3 uToStored; // turns a photo as its EXIF block says
uniform vec4 uPlace;    // the layout's corner in pixels, and cells to a pixel
uniform vec2 uCells;    // columns and rows of the layout
uniform int uTaps;      // samples across a pixel
uniform int uChannel;   // RGBA, RGB, R, G, B, A
uniform vec4 uValues;   // gain, whether HDR, whether signed, the side of a check
uniform vec4 uBackdrop;

in vec2 vCorner;
out vec4 oColour;

#ifdef FLAT
// Reads the image, or the face of a cell of the cross, at a point from 0 to 1.
vec4 cellTexel(ivec2 cell, vec2 p) {
#ifdef CUBE
  int face = cell.y == 0 ? 2 : cell.y == 2 ? 3 : ivec4(1, 4, 0, 5)[cell.x & 3];
  return textureLod(uSky, cubeDirection(face, clamp(p * 2.0 - 1.0, -0.99999, 0.99999)), uSkyLevel);
#else
  return textureLod(uSky, (uToStored * vec3(p, 1.0)).xy, uSkyLevel);
#endif
}
#endif

void main() {
#ifdef SKY
  bool inside = true;
  vec4 texel = skyTexel(uRays * vec3(vCorner, 1.0));
#else
  vec2 p = (gl_FragCoord.xy - uPlace.xy) * uPlace.zw;
  bool inside = all(greaterThanEqual(p, vec2(0.0))) && all(lessThan(p, uCells));
#ifdef CUBE
  inside = inside && (int(p.x) == 1 || int(p.y) == 1);
#endif
  vec4 texel = vec4(0.0);
  for (int tap = 0; inside && tap < uTaps * uTaps; tap++) {
    vec2 offset = (vec2(tap % uTaps, tap / uTaps) + 0.5) / float(uTaps) - 0.5;
    texel += cellTexel(ivec2(p), fract(p) + offset * uPlace.zw);
  }
  texel /= float(uTaps * uTaps);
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
