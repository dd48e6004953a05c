// A model's surface in each view mode. The output is linear, and the framebuffer encodes it.

#include "colour.glsl"
#include "material.glsl"

uniform vec4 uEye;
uniform vec2 uPiece;  // -1 if it is mirrored, else 1; whether it is selected
uniform float uCutoff;
uniform float uExposure;

in vec3 vPosition;
#ifdef NORMALS
centroid in vec3 vNormal;
#endif
#ifdef TANGENTS
centroid in vec4 vTangent;
#endif
out vec4 oColour;

vec3 unit(vec3 v, vec3 otherwise) {
  float square = dot(v, v);
  return square > 1e-30 ? v * inversesqrt(square) : otherwise;
}

// The normal of the side that is seen, before any normal map.
vec3 surfaceNormal(vec3 view) {
#if defined(NORMALS) && defined(SURFACE)
  return unit(gl_FrontFacing ? vNormal : -vNormal, view);
#elif defined(NORMALS)
  return unit(dot(vNormal, view) < 0.0 ? -vNormal : vNormal, view);
#elif defined(SURFACE)
  vec3 n = unit(cross(dFdx(vPosition) * 1e3, dFdy(vPosition) * 1e3), view);
  return dot(n, view) < 0.0 ? -n : n;
#else
  return view;
#endif
}

// Tangent, bitangent and normal.
mat3 tangentFrame(vec3 n) {
#if defined(TANGENT_SPACE) && defined(SURFACE)
  float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef TANGENTS
  vec3 t = unit(vTangent.xyz - n * dot(n, vTangent.xyz), vec3(0.0)) * side;
  vec3 b = cross(n, t) * (vTangent.w < 0.0 ? -1.0 : 1.0) * uPiece.x * side;
#else
#ifdef MAP_NORMAL
  vec2 uv = place(mNORMAL);
#else
  vec2 uv = vUv.xy;
#endif
  // The directions in which u rises and v falls, from how both change across the screen.
  vec2 uvX = dFdx(uv) * 1e3;
  vec2 uvY = dFdy(uv) * 1e3;
  vec3 pX = dFdx(vPosition) * 1e3;
  vec3 pY = dFdy(vPosition) * 1e3;
  float turn = sign(uvX.x * uvY.y - uvY.x * uvX.y) * side;
  vec3 t = (pX * uvY.y - pY * uvX.y) * turn;
  t = unit(t - n * dot(n, t), vec3(0.0));
  vec3 b = cross(n, t);
  b *= sign(dot(b, pX * uvY.x - pY * uvX.x) * turn);
#endif
  return mat3(t, b, n);
#else
  return mat3(vec3(0.0), vec3(0.0), n);
#endif
}

vec3 mappedNormal(mat3 frame) {
#ifdef MAP_NORMAL
  return unit(frame * tangentSpaceNormal(), frame[2]);
#else
  return frame[2];
#endif
}

#if defined(MODE_SHADED) && !defined(SHADING_UNLIT)
#include "layers.glsl"
#include "surroundings.glsl"
#include "glass.glsl"
#include "light.glsl"
#include "lamps.glsl"

vec3 lit(vec3 base, vec3 view) {
  mat3 frame = tangentFrame(surfaceNormal(view));
  Point p = pointOf(base, frame, view);
  vec3 light = surroundingLight(p, shadow(frame[2])) * occlusion() + lampLight(p);
#ifdef WITH_CLEARCOAT
  light += emissive() * (1.0 - p.coat);
#else
  light += emissive();
#endif
#ifdef LINEAR
  return min(light, 60000.0);
#else
  return toneMap(light * uExposure);
#endif
}
#else
vec3 lit(vec3 base, vec3 view) {
  return base;
}
#endif

#ifdef SLICE
uniform sampler2D uNearer, uFarther;
uniform vec2 uSlice;  // whether it has a near side, and a far one

// Whether this fragment is in the slice of depth that is being drawn. Each is in just one.
bool inSlice() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = gl_FragCoord.z - 1e-6;
  return (uSlice.x < 0.5 || depth > texelFetch(uNearer, pixel, 0).r)
      && (uSlice.y < 0.5 || depth <= texelFetch(uFarther, pixel, 0).r);
}
#endif

// Enough light to show the form, under a colour that is not the material's.
vec3 clay(vec3 colour, vec3 view) {
  vec3 n = surfaceNormal(view);
  return colour * (0.45 + 0.45 * abs(dot(n, view)) + 0.1 * n.y);
}

#ifdef MODE_UV_CHECKER
// Red rises with u and green with v, so a flipped or repeated island shows.
vec3 uvChecker(vec2 uv) {
  vec2 large = floor(uv * 8.0);
  vec2 small = floor(uv * 32.0);
  vec3 tint = vec3(0.12 + 0.8 * mod(large, 8.0) / 7.0, 0.6);
  return tint * mix(0.3, 1.0, mod(large.x + large.y, 2.0)) * mix(0.8, 1.0, mod(small.x + small.y, 2.0));
}
#endif

#if defined(MODE_TEXEL_DENSITY) && defined(MAP_BASE_COLOUR)
uniform float uTexels;  // in the base colour map
uniform float uWantedTexels;  // to a unit of area

// Blue at a quarter of the target, green at the target, red at four times it.
vec3 heat() {
  vec2 uv = place(mBASE_COLOUR);
  float mapped = abs(determinant(mat2(dFdx(uv) * 1e3, dFdy(uv) * 1e3))) * uTexels;
  float wanted = length(cross(dFdx(vPosition) * 1e3, dFdy(vPosition) * 1e3)) * uWantedTexels;
  float off = clamp(log2(max(mapped / wanted, 1e-9)) / 4.0, -1.0, 1.0);
  return vec3(0.02) + 0.8 * clamp(vec3(2.0 * off, 2.0 - 2.0 * abs(off), -2.0 * off), 0.0, 1.0);
}
#else
vec3 heat() {
  return vec3(0.25);
}
#endif

void main() {
  vec3 view = normalize(uEye.xyz - vPosition * uEye.w);
  vec4 base = baseColour(vPosition);

#if defined(MODE_SHADED)
  vec3 colour = lit(base.rgb, view);
#elif defined(MODE_UNLIT)
  vec3 colour = base.rgb + emissive();
#elif defined(MODE_WIREFRAME)
  vec3 colour = clay(vec3(0.5, 0.52, 0.56), view);
#elif defined(MODE_NORMALS)
  vec3 colour = decodeSrgb(mappedNormal(tangentFrame(surfaceNormal(view))) * 0.5 + 0.5);
#elif defined(MODE_UV_CHECKER)
  vec3 colour = clay(uvChecker(vUv.xy), view);
#elif defined(MODE_BACK_FACES)
  vec3 colour = clay(gl_FrontFacing ? vec3(0.12, 0.25, 0.8) : vec3(0.9, 0.04, 0.04), view);
#elif defined(MODE_TEXEL_DENSITY)
  vec3 colour = clay(heat(), view);
#elif defined(MODE_BASE_COLOUR)
  vec3 colour = base.rgb;
#elif defined(MODE_METALLIC)
  vec3 colour = decodeSrgb(metallicRoughness().xxx);
#elif defined(MODE_ROUGHNESS)
  vec3 colour = decodeSrgb(metallicRoughness().yyy);
#elif defined(MODE_NORMAL_MAP)
  vec3 colour = decodeSrgb(tangentSpaceNormal() * 0.5 + 0.5);
#elif defined(MODE_OCCLUSION)
  vec3 colour = decodeSrgb(vec3(occlusion()));
#elif defined(MODE_EMISSIVE)
  vec3 colour = emissive();
#elif defined(MODE_ALPHA)
  vec3 colour = decodeSrgb(base.aaa);
#elif defined(MODE_VERTEX_COLOUR)
  vec3 colour = vColour.rgb;
#else
  vec3 colour = vec3(0.0);  // only its depth is wanted
#endif

#ifndef ALPHA_OPAQUE
  // Last, because derivatives are undefined once a neighbour has been discarded.
  if (base.a < uCutoff) discard;
#endif
#ifdef SLICE
  if (!inSlice()) discard;
#endif
#if defined(MODE_SHADED) || defined(MODE_WIREFRAME)
  colour = mix(colour, vec3(1.0, 0.4, 0.04), 0.3 * uPiece.y);
#endif
#ifdef ALPHA_BLEND
  oColour = vec4(colour, base.a);
#else
  oColour = vec4(colour, 1.0);
#endif
}
