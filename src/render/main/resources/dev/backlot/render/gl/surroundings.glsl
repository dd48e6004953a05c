// The light that comes from all round: an ENVIRONMENT or the studio, less the key light's SHADOW.

uniform mat3 uLightTurn;

#ifdef ENVIRONMENT
uniform samplerCube uSpecularLight;
uniform samplerCube uDiffuseLight;
uniform float uRoughestLevel;

vec3 irradiance(vec3 n) {
  return textureLod(uDiffuseLight, n, 0.0).rgb;
}

vec3 radiance(vec3 r, float roughness) {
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

vec3 irradiance(vec3 n) {
  vec3 boxes = max(vec3(dot(n, KEY), dot(n, FILL), dot(n, RIM)), 0.0);
  return vec3(mix(FLOOR, CEILING, 0.5 + 0.5 * n.y) + dot(POWER, boxes));
}

// Each box is a lobe of the GGX shape that keeps its energy as roughness widens it.
vec3 radiance(vec3 r, float roughness) {
  float a = roughness * roughness;
  float a2 = min(a * a + 0.012, 1.0);
  vec3 towards = vec3(dot(r, KEY), dot(r, FILL), dot(r, RIM));
  vec3 d = (0.5 + 0.5 * towards) * (a2 - 1.0) + 1.0;
  vec3 boxes = (0.25 + 0.75 * a) * a2 * max(towards, 0.0) / (d * d);
  float blur = 0.03 + a;
  return vec3(mix(FLOOR, CEILING, smoothstep(-blur, blur, r.y)) + dot(POWER, boxes));
}
#endif

#ifdef SHADOW
uniform sampler2DShadow uShadowMap;
uniform mat4 uShadowSpace;
uniform vec3 uKey;       // towards it
uniform vec3 uKeyLight;  // what it adds to the irradiance of a surface that faces it
uniform vec2 uShadowSteps;  // between taps, in the map; off the surface, in space

// How much of the key light is blocked. SHADOW is the number of taps each way.
float shadow(vec3 normal) {
  vec3 off = normal * sign(dot(normal, uKey)) + 0.5 * uKey;
  vec3 at = (uShadowSpace * vec4(vPosition + off * uShadowSteps.y, 1.0)).xyz * 0.5 + 0.5;
  float open = 0.0;
  for (int y = 0; y < SHADOW; y++) {
    for (int x = 0; x < SHADOW; x++) {
      vec2 tap = (vec2(x, y) - 0.5 * float(SHADOW - 1)) * uShadowSteps.x;
      open += textureLod(uShadowMap, vec3(at.xy + tap, at.z), 0.0);
    }
  }
  return 1.0 - open / float(SHADOW * SHADOW);
}
#else
float shadow(vec3 normal) {
  return 0.0;
}
#endif

vec3 diffuseLight(vec3 n, float blocked) {
  vec3 light = irradiance(uLightTurn * n);
#ifdef SHADOW
  light = max(light - blocked * uKeyLight * max(dot(n, uKey), 0.0), 0.1 * light);
#endif
  return light;
}

vec3 specularLight(vec3 r, float roughness, float blocked) {
  vec3 light = radiance(uLightTurn * r, roughness);
#ifdef SHADOW
  float keyShare = min(largest(uKeyLight), 0.9);
  light *= 1.0 - blocked * keyShare * smoothstep(0.85 - 0.85 * roughness, 0.95, dot(r, uKey));
#endif
  return light;
}
