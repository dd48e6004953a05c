// A thin film's reflectance, after Belcour and Barla, as KHR_materials_iridescence specifies.

// The Fourier transform of the eye's response at a difference of paths, as linear sRGB.
vec3 response(float nanometres, vec3 shift) {
  const mat3 FROM_XYZ = mat3(3.2404542, -0.969266, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.041556, 1.0572252);
  // Gaussians, in micrometres: one each for X, Y and Z, and a second for X.
  const vec4 HEIGHT = vec4(5.4856, 4.4201, 5.2481, 0.9747);
  const vec4 MIDDLE = vec4(1.681, 1.7953, 2.2084, 2.2399);
  const vec4 VARIANCE = vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);
  float phase = 2e-3 * PI * nanometres;
  vec4 lobes = HEIGHT * sqrt(2.0 * PI * VARIANCE) * cos(MIDDLE * phase + shift.xyzx) * exp(-phase * phase * VARIANCE);
  return FROM_XYZ * vec3(lobes.x + lobes.w, lobes.yz) / 1.0685;
}

vec3 reflectanceBetween(vec3 inner, float outer) {
  vec3 amplitude = (inner - outer) / (inner + outer);
  return amplitude * amplitude;
}

vec3 filmReflectance(vec3 baseF0, float cosine, float nanometres) {
  float ior = mix(1.0, uIRIDESCENCE_IOR, smoothstep(0.0, 0.03, nanometres));
  float inside = 1.0 - (1.0 - cosine * cosine) / (ior * ior);
  if (inside < 0.0) return vec3(1.0);
  inside = sqrt(inside);

  vec3 root = sqrt(clamp(baseF0, 0.0, 0.9999));
  vec3 baseIor = (1.0 + root) / (1.0 - root);
  vec3 top = schlick(reflectanceBetween(vec3(ior), 1.0), 1.0, cosine);
  vec3 bottom = schlick(reflectanceBetween(baseIor, ior), 1.0, inside);
  vec3 shift = PI * (step(1.0, ior) + vec3(lessThan(baseIor, vec3(ior))));
  float path = 2.0 * ior * nanometres * inside;

  vec3 bounce = clamp(top * bottom, 1e-5, 0.9999);
  vec3 through = (1.0 - top) * (1.0 - top) * bottom / (1.0 - bounce);
  vec3 sum = top + through;
  vec3 weight = through - (1.0 - top);
  for (float order = 1.0; order < 2.5; order++) {
    weight *= sqrt(bounce);
    sum += 2.0 * weight * response(order * path, order * shift);
  }
  return max(sum, 0.0);
}
