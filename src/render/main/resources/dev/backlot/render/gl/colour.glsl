// The sRGB transfer function, and tone mapping.

const float PI = 3.14159265;

float largest(vec3 v) {
  return max(v.r, max(v.g, v.b));
}

vec3 decodeSrgb(vec3 stored) {
  vec3 curved = pow((max(stored, 0.0) + 0.055) / 1.055, vec3(2.4));
  return mix(stored / 12.92, curved, step(0.04045, stored));
}

vec3 encodeSrgb(vec3 light) {
  vec3 c = clamp(light, 0.0, 1.0);
  return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

#if defined(TONE_NONE) || defined(LINEAR)
vec3 toneMap(vec3 light) {
  return light;
}
#elif defined(TONE_AGX)
// Primaries drawn towards white, 16.5 stops in a logarithm, and a fit of AgX's S-curve.
vec3 toneMap(vec3 light) {
  const mat3 INSET = mat3(0.84248, 0.04233, 0.04238, 0.07843, 0.87847, 0.07843, 0.07922, 0.07917, 0.87914);
  vec3 x = clamp((log2(max(INSET * light, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
  vec3 shown = ((((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x) - 0.00232;
  return pow(clamp(inverse(INSET) * shown, 0.0, 1.0), vec3(2.2));
}
#elif defined(TONE_ACES)
// Hill's fit of the reference rendering and sRGB output transforms, exposed as game engines do.
vec3 toneMap(vec3 light) {
  const mat3 INTO = mat3(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
  const mat3 BACK = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
  vec3 c = INTO * light / 0.6;
  return clamp(BACK * ((c * (c + 0.0245786) - 0.00009054) / (c * (0.983729 * c + 0.432951) + 0.238081)), 0.0, 1.0);
}
#else
// The Khronos PBR Neutral curve. Under even white light a surface comes out as its base colour:
// the 4% that every dielectric reflects is taken off, and only highlights are compressed.
vec3 toneMap(vec3 light) {
  const float REFLECTED = 0.04;
  const float KNEE = 0.8 - REFLECTED;
  const float DESATURATION = 0.15;
  float darkest = min(min(light.r, light.g), min(light.b, 2.0 * REFLECTED));
  vec3 c = light - (darkest - darkest * darkest / (4.0 * REFLECTED));
  float peak = max(max(c.r, c.g), max(c.b, KNEE));
  float compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  float kept = 1.0 / (DESATURATION * (peak - compressed) + 1.0);
  return mix(vec3(compressed), c * (compressed / peak), kept);
}
#endif
