// Reads a material's factors and textures, as glTF 2.0 defines them.

struct Map {
  vec4 u;  // weights of the two UV sets: together with the offset, the texture transform
  vec4 v;
  vec2 offset;
  float strength;
  vec3 channel;  // the one that is singled out, with its scale and its bias
  vec3 kind;  // whether it is sRGB, is signed, has only two channels
};

uniform vec4 uBaseColour;
uniform vec2 uMetallicRoughness;
uniform vec3 uSpecular;
uniform vec3 uEmissive;

#ifdef UVS
centroid in vec4 vUv;

uniform sampler2D tBASE_COLOUR, tMETALLIC_ROUGHNESS, tMETALLIC, tROUGHNESS, tSPECULAR_GLOSSINESS,
    tNORMAL, tOCCLUSION, tEMISSIVE, tOPACITY;
uniform Map mBASE_COLOUR, mMETALLIC_ROUGHNESS, mMETALLIC, mROUGHNESS, mSPECULAR_GLOSSINESS,
    mNORMAL, mOCCLUSION, mEMISSIVE, mOPACITY;

vec2 place(Map map) {
  return vec2(dot(map.u, vUv), dot(map.v, vUv)) + map.offset;
}

vec4 readData(sampler2D image, Map map) {
  vec4 texel = texture(image, place(map));
  return vec4(mix(texel.rgb, texel.rgb * 0.5 + 0.5, map.kind.y), texel.a);
}

vec4 readColour(sampler2D image, Map map) {
  vec4 texel = readData(image, map);
  return vec4(map.kind.x > 0.5 ? decodeSrgb(texel.rgb) : texel.rgb, texel.a);
}

float readNumber(sampler2D image, Map map) {
  return readColour(image, map)[int(map.channel.x)] * map.channel.y + map.channel.z;
}

vec3 readNormal(sampler2D image, Map map) {
  vec3 n = readData(image, map).rgb;
  n = mix(n, n * map.channel.y + map.channel.z, equal(vec3(0.0, 1.0, 2.0), map.channel.xxx)) * 2.0 - 1.0;
  // No normal points straight inwards, so an empty blue channel was never stored.
  if (map.kind.z > 0.0 || n.z < -0.98) {
    n.z = sqrt(max(1.0 - dot(n.xy, n.xy), 0.0));
  }
  return vec3(n.xy * map.strength, n.z);
}
#endif

#ifdef COLOURS
centroid in vec4 vColour;
#else
const vec4 vColour = vec4(1.0);
#endif

const vec3 MISSING_COLOUR = vec3(1.0, 0.0, 1.0);
const vec3 FAILED_COLOUR = vec3(1.0, 0.25, 0.0);

// Patterns lie in space, not in UVs, which may all point at one texel of an atlas.
float checks(vec3 position) {
  vec3 cell = floor(position * 6.0 + 0.37);
  return mod(cell.x + cell.y + cell.z, 2.0);
}

float stripes(vec3 position, float width) {
  return step(fract(dot(position, vec3(4.0, 5.0, -3.0))), width);
}

vec4 baseColour(vec3 position) {
  vec4 base = uBaseColour * vColour;
#if defined(MAP_BASE_COLOUR)
  vec4 texel = readColour(tBASE_COLOUR, mBASE_COLOUR);
  base *= vec4(texel.rgb, texel.a * mBASE_COLOUR.channel.y + mBASE_COLOUR.channel.z);
#elif defined(BASE_LOADING)
  base.rgb = vec3(0.35);
#elif defined(BASE_MISSING)
  base.rgb = MISSING_COLOUR * mix(0.12, 0.9, checks(position));
#elif defined(BASE_FAILED)
  base.rgb = mix(vec3(0.03), FAILED_COLOUR, stripes(position, 0.5));
#endif
#if defined(OTHER_MISSING)
  base.rgb = mix(base.rgb, MISSING_COLOUR, stripes(position, 0.14));
#elif defined(OTHER_FAILED)
  base.rgb = mix(base.rgb, FAILED_COLOUR, stripes(position, 0.14));
#endif
#ifdef MAP_OPACITY
  base.a *= readNumber(tOPACITY, mOPACITY);
#endif
  return base;
}

vec2 metallicRoughness() {
  vec2 values = uMetallicRoughness;
#ifdef MAP_METALLIC_ROUGHNESS
  values *= readData(tMETALLIC_ROUGHNESS, mMETALLIC_ROUGHNESS).bg;
#endif
#ifdef MAP_METALLIC
  values.x *= readNumber(tMETALLIC, mMETALLIC);
#endif
#ifdef MAP_ROUGHNESS
  values.y *= readNumber(tROUGHNESS, mROUGHNESS);
#endif
#ifdef SHADING_SPECULAR_GLOSSINESS
  values.x = 0.0;
#ifdef MAP_SPECULAR_GLOSSINESS
  values.y = 1.0 - (1.0 - values.y) * readData(tSPECULAR_GLOSSINESS, mSPECULAR_GLOSSINESS).a;
#endif
#endif
  return clamp(values, 0.0, 1.0);
}

vec3 specularColour() {
#ifdef MAP_SPECULAR_GLOSSINESS
  return uSpecular * readColour(tSPECULAR_GLOSSINESS, mSPECULAR_GLOSSINESS).rgb;
#else
  return uSpecular;
#endif
}

float occlusion() {
#ifdef MAP_OCCLUSION
  return 1.0 + mOCCLUSION.strength * (readNumber(tOCCLUSION, mOCCLUSION) - 1.0);
#else
  return 1.0;
#endif
}

vec3 emissive() {
#ifdef MAP_EMISSIVE
  return uEmissive * readColour(tEMISSIVE, mEMISSIVE).rgb;
#else
  return uEmissive;
#endif
}

vec3 tangentSpaceNormal() {
#ifdef MAP_NORMAL
  return readNormal(tNORMAL, mNORMAL);
#else
  return vec3(0.0, 0.0, 1.0);
#endif
}
