// The sRGB transfer function, and tone mapping.

vec3 decodeSrgb(vec3 stored) {
  vec3 curved = pow((max(stored, 0.0) + 0.055) / 1.055, vec3(2.4));
  return mix(stored / 12.92, curved, step(0.04045, stored));
}

vec3 encodeSrgb(vec3 light) {
  vec3 c = clamp(light, 0.0, 1.0);
  return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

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
