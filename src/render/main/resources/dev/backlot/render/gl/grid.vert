// The square that the grid is drawn on.

uniform mat4 uModel;
uniform mat4 uViewProjection;

out vec2 vCorner;

void main() {
  vCorner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = uViewProjection * (uModel * vec4(vCorner, 0.0, 1.0));
}
