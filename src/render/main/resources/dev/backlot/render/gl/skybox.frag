// The environment, behind the models: as it is, or BLURRED.

#include "colour.glsl"
#include "sky.glsl"
#ifdef BLURRED
#include "surroundings.glsl"
#endif

uniform mat3 uRays;
uniform float uExposure;

in vec2 vCorner;
out vec4 oColour;

void main() {
  vec3 ray = uRays * vec3(vCorner, 1.0);
#ifdef BLURRED
  vec3 light = radiance(normalize(ray), 0.5);
#else
  vec3 light = skyLight(ray);
#endif
#ifndef LINEAR
  // An ordinary image has been tone mapped already.
  light = uSkySrgb > 0.5 ? light * uExposure : toneMap(light * uExposure);
#endif
  oColour = vec4(light, 1.0);
}
