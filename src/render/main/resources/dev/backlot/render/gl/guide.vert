// The twelve edges of a unit BOX, or the eight faces of a BONE that runs from 0 to 1 along z.

uniform mat4 uModel;
uniform mat4 uViewProjection;
uniform vec3 uColour;
uniform float uWaist;

flat out vec3 vColour;

void main() {
#ifdef BOX
  int axis = gl_VertexID / 8;
  vec3 p = vec3(gl_VertexID & 1, gl_VertexID >> 1 & 1, gl_VertexID >> 2 & 1);
  p = axis == 0 ? p : axis == 1 ? p.zxy : p.yzx;
  vColour = uColour;
#else
  int face = gl_VertexID / 3;
  int corner = gl_VertexID % 3;
  float angle = 1.5707963 * float(face + corner);
  vec3 p = corner == 2 ? vec3(0.0, 0.0, face / 4) : vec3(cos(angle), sin(angle), uWaist);
  vColour = vec3(0.1, 0.75, 1.0) * (0.35 + 0.4 * float(face & 1) + 0.25 * float(face / 4));
#endif
  gl_Position = uViewProjection * (uModel * vec4(p, 1.0));
}
