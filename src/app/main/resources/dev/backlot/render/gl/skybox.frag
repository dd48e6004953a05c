// The environment, behind the models.

#include "colour.glsl"
#include "sky.glsl"

uniform mat3 uRays;
uniform float uExposure;

in vec2 vCorner;
out vec4 oColour;

void main() {
  vec3 light = skyLight(uRays * vec3(vCorner, 1.0)) * uExposure;
  // An ordinary image has been tone mapped already.
  oColour = vec4(uSkySrgb > 0.5 ? light : toneMap(light), 1.0);
}
