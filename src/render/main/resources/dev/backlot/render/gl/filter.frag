// One face of a cube map for lighting: a COPY of the sky, or its SPECULAR or DIFFUSE blur.

#include "colour.glsl"
#include "sky.glsl"

uniform int uFace;

in vec2 vCorner;
out vec4 oColour;

#ifdef COPY
void main() {
  oColour = vec4(skyLight(cubeDirection(uFace, vCorner)), 1.0);
}
#else
uniform samplerCube uRadiance;
uniform float uSide;
uniform float uRoughness;
uniform int uSamples;

// Importance sampling along a golden spiral. Each sample reads the mip whose texels are as large
// as the solid angle that it stands for, so a small sun leaves no speckles.
void main() {
  vec3 n = normalize(cubeDirection(uFace, vCorner));
  vec3 t = normalize(cross(abs(n.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), n));
  mat3 frame = mat3(t, cross(n, t), n);
  float texelAngle = 4.0 * PI / (6.0 * uSide * uSide);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < uSamples; i++) {
    float share = (float(i) + 0.5) / float(uSamples);
    vec2 around = vec2(cos(2.39996323 * float(i)), sin(2.39996323 * float(i)));
#ifdef SPECULAR
    float a2 = pow(uRoughness, 4.0);
    float cos2 = (1.0 - share) / (1.0 + (a2 - 1.0) * share);
    vec3 h = vec3(around * sqrt(1.0 - cos2), sqrt(cos2));
    vec3 l = 2.0 * h.z * h - vec3(0.0, 0.0, 1.0);
    float d = cos2 * (a2 - 1.0) + 1.0;
    float density = a2 / (4.0 * PI * d * d);
    float weight = max(l.z, 0.0);
#else
    vec3 l = vec3(around * sqrt(share), sqrt(1.0 - share));
    float density = l.z / PI;
    float weight = 1.0;
#endif
    float level = 0.5 * log2(1.0 / (float(uSamples) * density * texelAngle));
    sum += vec4(textureLod(uRadiance, frame * l, max(level, 0.0)).rgb, 1.0) * weight;
  }
  oColour = vec4(sum.rgb / sum.a, 1.0);
}
#endif
