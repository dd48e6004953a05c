// Lights a surface, by an ENVIRONMENT or in the studio.

uniform mat3 uLightTurn;

// The scale and bias of reflectance at normal incidence, over the whole GGX lobe. This is Karis's
// fit, which spares a look-up table.
vec2 lobeIntegral(float facing, float roughness) {
  vec4 r = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float grazing = min(r.x * r.x, exp2(-9.28 * facing)) * r.x + r.y;
  return vec2(-1.04, 1.04) * grazing + r.zw;
}

#ifdef ENVIRONMENT
uniform samplerCube uSpecularLight;
uniform samplerCube uDiffuseLight;
uniform float uRoughestLevel;

vec3 diffuseLight(vec3 n) {
  return textureLod(uDiffuseLight, n, 0.0).rgb;
}

vec3 specularLight(vec3 r, float roughness) {
  return textureLod(uSpecularLight, r, roughness * uRoughestLevel).rgb;
}
#else
// The studio is an environment in closed form: a pale ceiling over a darker floor, and three round
// soft boxes. It is colourless, and gives a surface that faces the camera a light of about 1.
const vec3 KEY = vec3(-0.52, 0.6, 0.608);
const vec3 FILL = vec3(0.85, 0.05, 0.524);
const vec3 RIM = vec3(0.35, 0.55, -0.758);
const vec3 POWER = vec3(0.74, 0.17, 0.3);
const float FLOOR = 0.17;
const float CEILING = 0.45;

vec3 diffuseLight(vec3 n) {
  vec3 boxes = max(vec3(dot(n, KEY), dot(n, FILL), dot(n, RIM)), 0.0);
  return vec3(mix(FLOOR, CEILING, 0.5 + 0.5 * n.y) + dot(POWER, boxes));
}

// Each box is a lobe of the GGX shape that keeps its energy as roughness widens it.
vec3 specularLight(vec3 r, float roughness) {
  float a = roughness * roughness;
  float a2 = min(a * a + 0.012, 1.0);
  vec3 towards = vec3(dot(r, KEY), dot(r, FILL), dot(r, RIM));
  vec3 d = (0.5 + 0.5 * towards) * (a2 - 1.0) + 1.0;
  vec3 boxes = (0.25 + 0.75 * a) * a2 * max(towards, 0.0) / (d * d);
  float blur = 0.03 + a;
  return vec3(mix(FLOOR, CEILING, smoothstep(-blur, blur, r.y)) + dot(POWER, boxes));
}
#endif

// The split-sum form of the glTF BRDF. Light that bounces more than once between microfacets is
// added back (Fdez-Aguera), so that a white surface loses no energy however rough it is.
vec3 shade(vec3 normal, vec3 view, vec3 diffuse, vec3 f0, float roughness) {
  vec3 n = uLightTurn * normal;
  vec3 v = uLightTurn * view;
  vec2 lobe = lobeIntegral(clamp(dot(n, v), 0.0, 1.0), roughness);
  vec3 once = f0 * lobe.x + max(lobe.y, 0.0) * min(50.0 * max(f0.r, max(f0.g, f0.b)), 1.0);
  float lost = 1.0 - lobe.x - max(lobe.y, 0.0);
  vec3 average = f0 + (1.0 - f0) / 21.0;
  vec3 again = once * average * lost / (1.0 - average * lost);
  return once * specularLight(reflect(-v, n), roughness)
      + (again + diffuse * (1.0 - once - again)) * diffuseLight(n);
}
