attribute vec3 a_position;
uniform mat4 u_unproject;
uniform vec3 u_eye;
varying vec3 v_direction;

void main() {
  vec4 far = u_unproject * vec4(a_position, 1.0);
  v_direction = far.xyz / far.w - u_eye;
  gl_Position = vec4(a_position, 1.0);
}
