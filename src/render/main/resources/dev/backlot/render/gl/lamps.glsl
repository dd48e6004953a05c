// A file's own LAMPS, as KHR_lights_punctual defines them.

#ifdef LAMPS
struct Lamp {
  vec4 place;  // w is 0 for the direction towards a sun
  vec4 aim;    // its axis, and the cone's fade: dot(aim, vec4(ray, 1)) runs from 0 to 1
  vec4 light;  // w is one over its range, or 0
};

uniform Lamp uLamps[32];
uniform int uLampCount;

// The GGX distribution times its height-correlated visibility.
float ggx(vec3 n, vec3 l, vec3 v, float alpha) {
  float a2 = max(alpha * alpha, 1e-7);
  float nl = max(dot(n, l), 0.0);
  float nv = max(dot(n, v), 0.0);
  float nh = max(dot(n, unit(l + v, n)), 0.0);
  float d = nh * nh * (a2 - 1.0) + 1.0;
  float masking = nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2));
  return masking > 0.0 ? 0.5 * a2 / (PI * d * d * masking) : 0.0;
}

float grainedGgx(Point p, vec3 l, vec3 h) {
  float alpha = max(p.roughness * p.roughness, 1e-3);
  vec3 widths = vec3(mix(alpha, 1.0, p.anisotropy * p.anisotropy), alpha, 1.0);
  mat3 frame = mat3(p.along, p.across, p.n);
  vec3 stretched = (h * frame) / widths;
  float spread = dot(stretched, stretched);
  float masking = max(dot(p.n, l), 0.0) * length(widths * (p.v * frame)) + p.facing * length(widths * (l * frame));
  return min(0.5 / max(masking, 1e-6), 1.0) / (PI * widths.x * widths.y * spread * spread);
}

// Estevez and Kulla's fit of the shadowing between fibres.
float fibreFit(float x, float alpha) {
  float t = (1.0 - alpha) * (1.0 - alpha);
  vec4 k = mix(vec4(21.5473, 3.82987, 0.19823, -1.9776), vec4(25.3245, 3.32435, 0.16801, -1.27393), t);
  return k.x / (1.0 + k.y * pow(max(x, 1e-9), k.z)) + k.w * x + mix(-4.32054, -4.85967, t);
}

float fibreShadow(float cosine, float alpha) {
  return exp(cosine < 0.5 ? fibreFit(cosine, alpha) : 2.0 * fibreFit(0.5, alpha) - fibreFit(1.0 - cosine, alpha));
}

float charlie(Point p, float nl, float nh) {
  float alpha = max(p.sheenRoughness * p.sheenRoughness, 1e-6);
  float d = (2.0 + 1.0 / alpha) * pow(max(1.0 - nh * nh, 1e-9), 0.5 / alpha) / (2.0 * PI);
  float shadowing = 1.0 + fibreShadow(p.facing, alpha) + fibreShadow(nl, alpha);
  return d * min(1.0 / max(4.0 * p.facing * nl * shadowing, 1e-6), 1.0);
}

// What one lux from a direction gives.
vec3 lampResponse(Point p, vec3 l) {
  vec3 h = unit(l + p.v, p.n);
  float nl = max(dot(p.n, l), 0.0);
  vec3 mirrored = reflect(l, p.n);
  float vh = abs(dot(p.v, h));
  Lobes lobes;
  lobes.ofMetal = schlick(min(p.base, 1.0), 1.0, vh);
  lobes.diffuse = p.base * nl / PI;
#ifdef WITH_DIFFUSE_TRANSMISSION
  lobes.diffuse = mix(lobes.diffuse, scattered(p) * max(-dot(p.n, l), 0.0) / PI, p.scatter);
  vh = nl > 0.0 ? vh : abs(dot(p.v, unit(mirrored + p.v, p.n)));
#endif
#ifdef WITH_TRANSMISSION
  vec3 through = p.base * ggx(p.n, mirrored, p.v, p.roughness * p.roughness * bending());
  lobes.diffuse = mix(lobes.diffuse, through * attenuation(length(rayInside(p, uIOR))), p.transmission);
#endif
  lobes.ofDielectric = schlick(p.f0 * p.specular, p.specular, vh);
  lobes.specular = vec3(nl * ggx(p.n, l, p.v, p.roughness * p.roughness));
#ifdef WITH_ANISOTROPY
  lobes.specular = p.anisotropy > 0.0 ? vec3(nl * grainedGgx(p, l, h)) : lobes.specular;
#endif
#ifdef WITH_SHEEN_COLOUR
  lobes.underSheen = max(sheenAlbedo(p.facing, p.sheenRoughness), sheenAlbedo(nl, p.sheenRoughness));
  lobes.sheen = vec3(nl * charlie(p, nl, max(dot(p.n, h), 0.0)));
#endif
#ifdef WITH_CLEARCOAT
  float coatAlpha = p.coatRoughness * p.coatRoughness;
  lobes.coat = vec3(max(dot(p.coatNormal, l), 0.0) * ggx(p.coatNormal, l, p.v, coatAlpha));
#endif
  return layered(p, lobes);
}

vec3 lampLight(Point p) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < uLampCount; i++) {
    Lamp lamp = uLamps[i];
    vec3 towards = lamp.place.xyz - vPosition * lamp.place.w;
    vec3 l = unit(towards, p.n);
    float away = lamp.place.w > 0.0 ? max(length(towards) / uUnit, 1e-6) : 1.0;
    float reach = away * lamp.light.w;
    float cone = clamp(dot(lamp.aim, vec4(-l, 1.0)), 0.0, 1.0);
    float lux = cone * cone * max(1.0 - reach * reach * reach * reach, 0.0) / (away * away);
    sum += lux * lamp.light.rgb * lampResponse(p, l);
  }
  return sum;
}
#else
vec3 lampLight(Point p) {
  return vec3(0.0);
}
#endif
