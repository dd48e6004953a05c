// A vertex of a model. Only what the variant needs is passed on, as software drivers pay for each.

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aTangent;
layout(location = 3) in vec2 aUv0;
layout(location = 4) in vec2 aUv1;
layout(location = 5) in vec4 aColour;

uniform mat4 uModel;
uniform mat4 uViewProjection;
uniform mat3 uNormalMatrix;

// Multisampling shades a pixel whose middle lies beside the triangle. "centroid" keeps values, and
// so the part of an atlas that is read, within the triangle.
out vec3 vPosition;
#ifdef NORMALS
centroid out vec3 vNormal;
#endif
#ifdef TANGENTS
centroid out vec4 vTangent;
#endif
#ifdef UVS
centroid out vec4 vUv;
#endif
#ifdef COLOURS
centroid out vec4 vColour;
#endif

vec3 unit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

void main() {
  vec4 position = uModel * vec4(aPosition, 1.0);
  vPosition = position.xyz;
  gl_Position = uViewProjection * position;
#ifdef NORMALS
  vNormal = unit(uNormalMatrix * aNormal);
#endif
#ifdef TANGENTS
  vTangent = vec4(unit(mat3(uModel) * aTangent.xyz), aTangent.w);
#endif
#ifdef UVS
  vUv = vec4(aUv0, aUv1);
#endif
#ifdef COLOURS
  vColour = aColour;
#endif
}
