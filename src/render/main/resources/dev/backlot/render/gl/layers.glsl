// One point of a surface, with the layers that the KHR_materials_ extensions give it. A layer
// costs nothing unless its WITH_ macro is defined.

uniform float uIOR, uDISPERSION, uTRANSMISSION, uTHICKNESS, uATTENUATION_DISTANCE, uCLEARCOAT,
    uCLEARCOAT_ROUGHNESS, uSHEEN_ROUGHNESS, uDIFFUSE_TRANSMISSION, uIRIDESCENCE, uIRIDESCENCE_IOR,
    uIRIDESCENCE_THINNEST, uIRIDESCENCE_THICKNESS, uANISOTROPY, uANISOTROPY_ROTATION, uSPECULAR;
uniform vec3 uATTENUATION_COLOUR, uSHEEN_COLOUR, uDIFFUSE_TRANSMISSION_COLOUR, uSPECULAR_COLOUR;
uniform sampler2D tTRANSMISSION, tTHICKNESS, tCLEARCOAT, tCLEARCOAT_ROUGHNESS, tCLEARCOAT_NORMAL,
    tSHEEN_COLOUR, tSHEEN_ROUGHNESS, tDIFFUSE_TRANSMISSION, tDIFFUSE_TRANSMISSION_COLOUR,
    tIRIDESCENCE, tIRIDESCENCE_THICKNESS, tANISOTROPY, tSPECULAR, tSPECULAR_COLOUR;
uniform Map mTRANSMISSION, mTHICKNESS, mCLEARCOAT, mCLEARCOAT_ROUGHNESS, mCLEARCOAT_NORMAL,
    mSHEEN_COLOUR, mSHEEN_ROUGHNESS, mDIFFUSE_TRANSMISSION, mDIFFUSE_TRANSMISSION_COLOUR,
    mIRIDESCENCE, mIRIDESCENCE_THICKNESS, mANISOTROPY, mSPECULAR, mSPECULAR_COLOUR;

struct Point {
  vec3 base, n, v;
  float facing, metallic, roughness;
  vec3 f0;  // of the dielectric
  float specular;
  float transmission, thickness, scatter;
  vec3 scatterColour;
  float coat;  // the share of the light that the coat reflects
  float coatRoughness;
  vec3 coatNormal;
  vec3 sheen;
  float sheenRoughness;
  float film;
  vec3 filmOnDielectric, filmOnMetal;
  float anisotropy;
  vec3 along, across;
};

vec3 schlick(vec3 f0, float f90, float cosine) {
  float c = clamp(1.0 - cosine, 0.0, 1.0);
  return f0 + (f90 - f0) * (c * c * c * c * c);
}

#ifdef WITH_IRIDESCENCE
#include "film.glsl"
#endif

void readSpecular(inout Point p) {
#ifdef SHADING_SPECULAR_GLOSSINESS
  p.f0 = min(specularColour(), 1.0);
  // Nothing real reflects under 2%, so less than that asks for no reflection even at the rim.
  p.specular = min(50.0 * largest(p.f0), 1.0);
#else
  p.f0 = (uIOR - 1.0) * (uIOR - 1.0) / ((uIOR + 1.0) * (uIOR + 1.0)) * uSPECULAR_COLOUR;
  p.specular = uSPECULAR;
#ifdef MAP_SPECULAR_COLOUR
  p.f0 *= readColour(tSPECULAR_COLOUR, mSPECULAR_COLOUR).rgb;
#endif
#ifdef MAP_SPECULAR
  p.specular *= readData(tSPECULAR, mSPECULAR).a;
#endif
  p.f0 = min(p.f0, 1.0);
#endif
}

void readInside(inout Point p) {
  p.transmission = uTRANSMISSION;
  p.thickness = uTHICKNESS;
  p.scatter = uDIFFUSE_TRANSMISSION;
  p.scatterColour = uDIFFUSE_TRANSMISSION_COLOUR;
#ifdef MAP_TRANSMISSION
  p.transmission *= readData(tTRANSMISSION, mTRANSMISSION).r;
#endif
#ifdef MAP_THICKNESS
  p.thickness *= readData(tTHICKNESS, mTHICKNESS).g;
#endif
#ifdef MAP_DIFFUSE_TRANSMISSION
  p.scatter *= readData(tDIFFUSE_TRANSMISSION, mDIFFUSE_TRANSMISSION).a;
#endif
#ifdef MAP_DIFFUSE_TRANSMISSION_COLOUR
  p.scatterColour *= readColour(tDIFFUSE_TRANSMISSION_COLOUR, mDIFFUSE_TRANSMISSION_COLOUR).rgb;
#endif
}

void readCoat(inout Point p, mat3 frame) {
  p.coat = uCLEARCOAT;
  p.coatRoughness = clamp(uCLEARCOAT_ROUGHNESS, 0.0, 1.0);
  p.coatNormal = frame[2];
#ifdef MAP_CLEARCOAT
  p.coat *= readData(tCLEARCOAT, mCLEARCOAT).r;
#endif
#ifdef MAP_CLEARCOAT_ROUGHNESS
  p.coatRoughness *= readData(tCLEARCOAT_ROUGHNESS, mCLEARCOAT_ROUGHNESS).g;
#endif
#ifdef MAP_CLEARCOAT_NORMAL
  p.coatNormal = unit(frame * readNormal(tCLEARCOAT_NORMAL, mCLEARCOAT_NORMAL), frame[2]);
#endif
  p.coat *= schlick(vec3(0.04), 1.0, dot(p.coatNormal, p.v)).r;
}

void readSheen(inout Point p) {
  p.sheen = uSHEEN_COLOUR;
  p.sheenRoughness = clamp(uSHEEN_ROUGHNESS, 0.0, 1.0);
#ifdef MAP_SHEEN_COLOUR
  p.sheen *= readColour(tSHEEN_COLOUR, mSHEEN_COLOUR).rgb;
#endif
#ifdef MAP_SHEEN_ROUGHNESS
  p.sheenRoughness *= readData(tSHEEN_ROUGHNESS, mSHEEN_ROUGHNESS).a;
#endif
}

void readFilm(inout Point p) {
#ifdef WITH_IRIDESCENCE
  float nanometres = uIRIDESCENCE_THICKNESS;
  p.film = uIRIDESCENCE;
#ifdef MAP_IRIDESCENCE
  p.film *= readData(tIRIDESCENCE, mIRIDESCENCE).r;
#endif
#ifdef MAP_IRIDESCENCE_THICKNESS
  float share = readData(tIRIDESCENCE_THICKNESS, mIRIDESCENCE_THICKNESS).g;
  nanometres = mix(uIRIDESCENCE_THINNEST, nanometres, share);
#endif
  p.film *= step(1e-6, nanometres);
  p.filmOnDielectric = filmReflectance(p.f0, p.facing, nanometres);
  p.filmOnMetal = filmReflectance(p.base, p.facing, nanometres);
#endif
}

void readGrain(inout Point p, mat3 frame) {
  vec2 direction = vec2(1.0, 0.0);
  p.anisotropy = clamp(uANISOTROPY, 0.0, 1.0);
#ifdef MAP_ANISOTROPY
  vec3 texel = readData(tANISOTROPY, mANISOTROPY).rgb;
  direction = texel.rg * 2.0 - 1.0;
  p.anisotropy *= texel.b;
#endif
  float c = cos(uANISOTROPY_ROTATION);
  float s = sin(uANISOTROPY_ROTATION);
  p.along = unit(frame * vec3(mat2(c, s, -s, c) * direction, 0.0), vec3(0.0));
  p.across = cross(frame[2], p.along);
  // With no UVs there is no direction.
  p.anisotropy *= dot(p.along, p.along);
}

Point pointOf(vec3 base, mat3 frame, vec3 view) {
  Point p;
  vec2 surface = metallicRoughness();
  p.base = base;
  p.n = mappedNormal(frame);
  p.v = view;
  p.facing = clamp(dot(p.n, view), 0.0, 1.0);
  p.metallic = surface.x;
  p.roughness = surface.y;
  readSpecular(p);
  readInside(p);
  readCoat(p, frame);
  readSheen(p);
  readFilm(p);
  readGrain(p, frame);
  return p;
}
