in vec2 a_position;
out vec2 vCorner;

void main() {
  vCorner = a_position;
  gl_Position = vec4(a_position, 0.0, 1.0);
}
