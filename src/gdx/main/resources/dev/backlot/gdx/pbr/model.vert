// surface.vert, for libGDX's attributes, with skins and morph targets on the GPU.
in vec3 a_position;
uniform mat4 uModel;
uniform mat4 uViewProjection;
out vec3 vPosition;
#ifdef NORMALS
in vec3 a_normal;
centroid out vec3 vNormal;
#endif
#ifdef TANGENTS
in vec4 a_tangent;
centroid out vec4 vTangent;
#endif
#ifdef UVS
in vec2 a_texCoord0;
centroid out vec4 vUv;
#endif
#ifdef SECOND_UVS
in vec2 a_texCoord1;
#endif
#ifdef COLOURS
in vec4 a_color;
centroid out vec4 vColour;
#endif
#ifdef BONES
in vec2 a_boneWeight0, a_boneWeight1, a_boneWeight2, a_boneWeight3;
uniform mat4 uBones[BONES];
#endif
#ifdef MORPHS
uniform sampler2D uOffsets;
uniform int uMorphCount;
uniform vec2 uMorphs[MORPHS];  // each target's first texel over two, and its weight

vec3 offset(int texel) {
  int width = textureSize(uOffsets, 0).x;
  return texelFetch(uOffsets, ivec2(texel % width, texel / width), 0).xyz;
}
#endif

vec3 unit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

void main() {
  vec3 position = a_position;
  vec3 bend = vec3(0.0);
#ifdef MORPHS
  for (int i = 0; i < uMorphCount; i++) {
    int texel = 2 * (int(uMorphs[i].x) + gl_VertexID);
    position += uMorphs[i].y * offset(texel);
    bend += uMorphs[i].y * offset(texel + 1);
  }
#endif
  mat4 place = uModel;
#ifdef BONES
  place *= a_boneWeight0.y * uBones[int(a_boneWeight0.x)] + a_boneWeight1.y * uBones[int(a_boneWeight1.x)]
      + a_boneWeight2.y * uBones[int(a_boneWeight2.x)] + a_boneWeight3.y * uBones[int(a_boneWeight3.x)];
#endif
  vPosition = (place * vec4(position, 1.0)).xyz;
  gl_Position = uViewProjection * vec4(vPosition, 1.0);
#ifdef NORMALS
  vNormal = unit(transpose(inverse(mat3(place))) * (a_normal + bend));
#endif
#ifdef TANGENTS
  vTangent = vec4(unit(mat3(place) * a_tangent.xyz), a_tangent.w);
#endif
#if defined(UVS) && defined(SECOND_UVS)
  vUv = vec4(a_texCoord0, a_texCoord1);
#elif defined(UVS)
  vUv = a_texCoord0.xyxy;
#endif
#ifdef COLOURS
  vColour = a_color;
#endif
}
