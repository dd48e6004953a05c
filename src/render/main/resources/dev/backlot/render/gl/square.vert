// A square that covers the picture.

out vec2 vCorner;

void main() {
  vCorner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = vec4(vCorner, 0.0, 1.0);
}
