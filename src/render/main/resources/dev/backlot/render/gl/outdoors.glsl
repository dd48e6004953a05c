// The built-in skies over a plain, each scaled to light a surface by about 1.

#if defined(SKY_DAYLIGHT)
const vec3 SUN = vec3(-0.38, 0.68, 0.627);
const vec3 SUN_LIGHT = vec3(270.0, 250.0, 215.0), GLOW = vec3(0.5, 0.46, 0.38);
const vec3 ZENITH = vec3(0.13, 0.27, 0.62), HORIZON = vec3(0.62, 0.72, 0.82);
const vec3 GROUND = vec3(0.22, 0.21, 0.18), CLOUD = vec3(0.92);
const float COVER = 0.42;
#elif defined(SKY_DUSK)
const vec3 SUN = vec3(-0.7, 0.2, 0.686);
const vec3 SUN_LIGHT = vec3(290.0, 145.0, 52.0), GLOW = vec3(1.5, 0.6, 0.18);
const vec3 ZENITH = vec3(0.07, 0.11, 0.3), HORIZON = vec3(0.62, 0.36, 0.3);
const vec3 GROUND = vec3(0.075, 0.06, 0.06), CLOUD = vec3(0.42, 0.24, 0.3);
const float COVER = 0.45;
#else
const vec3 SUN = vec3(-0.3, 0.8, 0.52);
const vec3 SUN_LIGHT = vec3(0.0), GLOW = vec3(1.2);
const vec3 ZENITH = vec3(1.0, 1.03, 1.08), HORIZON = vec3(0.62, 0.65, 0.68);
const vec3 GROUND = vec3(0.2, 0.2, 0.19), CLOUD = vec3(0.66, 0.68, 0.73);
const float COVER = 0.6;
#endif

// Waves that bend each other, on a ceiling: from 0 to 1.
float clouds(vec3 d) {
  vec2 p = 1.6 * d.xz / (abs(d.y) + 0.18);
  float sum = 0.0;
  for (float size = 0.27; size > 0.01; size *= 0.52) {
    p += 0.55 * sin(p.yx + 17.0 * size);
    sum += size * sin(p.x) * cos(p.y);
    p = mat2(1.5, 1.1, -1.1, 1.5) * p;
  }
  return 0.5 + sum;
}

vec4 skyTexel(vec3 direction) {
  vec3 d = normalize(direction);
  float sunward = dot(d, normalize(SUN));
  float up = max(d.y, 0.0);
  vec3 sky = mix(ZENITH, HORIZON, pow(1.0 - up, 4.0));
  sky = mix(sky, CLOUD, smoothstep(1.0 - COVER, 1.3 - COVER, clouds(d)) * smoothstep(0.0, 0.2, up));
  sky += GLOW * exp(7.0 * (sunward - 1.0)) + SUN_LIGHT * smoothstep(0.9982, 0.9988, sunward);
  vec3 ground = mix(GROUND, 0.6 * HORIZON, exp(14.0 * min(d.y, 0.0)));
  return vec4(mix(ground, sky, smoothstep(-0.012, 0.004, d.y)), 1.0);
}
