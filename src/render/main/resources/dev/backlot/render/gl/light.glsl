// How a point's layers are put together, and what they make of the surroundings.

// A cubic in two variables. Those below are least-squares fits, which spare look-up tables.
float fitted(mat4 terms, float x, float y) {
  return dot(vec4(1.0, x, x * x, x * x * x), terms * vec4(1.0, y, y * y, y * y * y));
}

// The GGX lobe's integral, and the part of it that does not depend on reflectance.
vec2 lobeIntegral(float facing, float roughness) {
  const mat4 WHOLE = mat4(
      0.8628, 0.5236, -0.5647, 0.1779, 1.8823, -13.3439, 19.9402, -8.4374,
      -3.8862, 29.1525, -50.3242, 23.1825, 2.2765, -17.9279, 32.1539, -15.3506);
  const mat4 GRAZING = mat4(
      0.0, 0.021, 1.6065, -0.5005, -0.0056, 0.9211, -1.8544, -2.4693,
      0.0157, -1.6587, -4.0183, 9.4322, -0.01, 0.723, 4.4764, -6.6376);
  float away = 1.0 - facing;
  float whole = min(fitted(WHOLE, sqrt(facing), roughness * roughness), 1.0);
  return vec2(whole, clamp(fitted(GRAZING, away * away * away, roughness), 0.0, whole));
}

// The integral of the Charlie lobe.
float sheenAlbedo(float facing, float roughness) {
  const mat4 ALBEDO = mat4(
      2.4876, -10.5526, 14.2909, -6.2333, -6.7027, 41.5887, -68.9342, 34.0074,
      8.606, -56.275, 101.2207, -53.2461, -3.5558, 25.2344, -48.234, 26.4754);
  return clamp(fitted(ALBEDO, sqrt(facing), roughness), 0.0, 1.0);
}

// The share of the surroundings that is reflected. Light that bounces more than once between
// microfacets is added back (Fdez-Aguera), so that a white surface loses none however rough it is.
vec3 reflectance(Point p, vec2 lobe, vec3 f0, float weight) {
  float rim = schlick(vec3(0.0), 1.0, p.facing).r;
  vec3 fresnel = mix(f0, max(vec3(1.0 - p.roughness), f0), rim);
  vec3 once = weight * (fresnel * (lobe.x - lobe.y) + lobe.y);
  vec3 average = weight * (f0 + (1.0 - f0) / 21.0);
  return once / (1.0 - average * (1.0 - lobe.x));
}

// What each layer sends towards the eye, and the shares that the base reflects.
struct Lobes {
  vec3 diffuse, specular, sheen, coat;
  vec3 ofDielectric, ofMetal;
  float underSheen;
};

vec3 layered(Point p, Lobes lobes) {
  vec3 dielectric = mix(lobes.diffuse, lobes.specular, lobes.ofDielectric);
  vec3 metal = lobes.specular * lobes.ofMetal;
#ifdef WITH_IRIDESCENCE
  vec3 filmed = lobes.diffuse * (1.0 - largest(p.filmOnDielectric)) + lobes.specular * p.filmOnDielectric;
  dielectric = mix(dielectric, filmed, p.film);
  metal = mix(metal, lobes.specular * p.filmOnMetal, p.film);
#endif
  vec3 light = mix(dielectric, metal, p.metallic);
#ifdef WITH_SHEEN_COLOUR
  light = p.sheen * lobes.sheen + light * (1.0 - largest(p.sheen) * lobes.underSheen);
#endif
#ifdef WITH_CLEARCOAT
  light = mix(light, lobes.coat, p.coat);
#endif
  return light;
}

// A grain stretches a reflection as a cylinder would.
vec3 reflectingNormal(Point p) {
#ifdef WITH_ANISOTROPY
  float straight = 1.0 - p.anisotropy * (1.0 - p.roughness);
  vec3 bent = cross(cross(p.across, p.v), p.across);
  return unit(mix(bent, p.n, straight * straight * straight * straight), p.n);
#else
  return p.n;
#endif
}

vec3 surroundingLight(Point p, float blocked) {
  Lobes lobes;
  lobes.diffuse = p.base * diffuseLight(p.n, blocked);
#ifdef WITH_DIFFUSE_TRANSMISSION
  lobes.diffuse = mix(lobes.diffuse, scattered(p) * diffuseLight(-p.n, 0.0), p.scatter);
#endif
#ifdef WITH_TRANSMISSION
  lobes.diffuse = mix(lobes.diffuse, transmitted(p), p.transmission);
#endif
  lobes.specular = specularLight(reflect(-p.v, reflectingNormal(p)), p.roughness, blocked);
  vec2 lobe = lobeIntegral(p.facing, p.roughness);
  lobes.ofDielectric = reflectance(p, lobe, p.f0, p.specular);
  lobes.ofMetal = reflectance(p, lobe, min(p.base, 1.0), 1.0);
#ifdef WITH_SHEEN_COLOUR
  lobes.underSheen = sheenAlbedo(p.facing, p.sheenRoughness);
  lobes.sheen = lobes.underSheen * diffuseLight(p.n, blocked);
#endif
#ifdef WITH_CLEARCOAT
  lobes.coat = specularLight(reflect(-p.v, p.coatNormal), p.coatRoughness, blocked);
#endif
  return layered(p, lobes);
}
