// Reads a CUBE map, a PANORAMA or a BUILT_IN sky by direction.

uniform float uSkyLevel;
uniform float uSkySrgb;

// The direction of a point of a cube's face, which runs from -1 to 1, rightwards and downwards.
vec3 cubeDirection(int face, vec2 p) {
  if (face == 0) return vec3(1.0, -p.y, -p.x);
  if (face == 1) return vec3(-1.0, -p.y, p.x);
  if (face == 2) return vec3(p.x, 1.0, p.y);
  if (face == 3) return vec3(p.x, -1.0, -p.y);
  if (face == 4) return vec3(p.x, -p.y, 1.0);
  return vec3(-p.x, -p.y, -1.0);
}

#ifdef BUILT_IN
#include "outdoors.glsl"
#elif defined(CUBE)
uniform samplerCube uSky;

// Cube maps are left-handed. Turning z round shows each face unmirrored, with +Z straight ahead.
vec4 skyTexel(vec3 d) {
  return textureLod(uSky, vec3(d.xy, -d.z), uSkyLevel);
}
#else
uniform sampler2D uSky;

vec4 skyTexel(vec3 d) {
  vec2 uv = vec2(atan(d.x, -d.z) / (2.0 * PI), -atan(d.y, length(d.xz)) / PI) + 0.5;
  return textureLod(uSky, uv, uSkyLevel);
}
#endif

// Limited to what a half float holds, with no negative or undefined values.
vec3 skyLight(vec3 d) {
  vec3 texel = skyTexel(d).rgb;
  texel = clamp(mix(texel, vec3(0.0), isnan(texel)), 0.0, 60000.0);
  return uSkySrgb > 0.5 ? decodeSrgb(texel) : texel;
}
