// A ball of radius 1, of 16 by 16 squares, lit from above.
uniform mat4 uModel;
uniform mat4 uViewProjection;
uniform vec3 uColour;

out vec3 vColour;

void main() {
  int square = gl_VertexID / 6;
  int corner = gl_VertexID % 6 - gl_VertexID % 6 / 3 * 2;
  float around = 0.39269908 * float(square % 16 + (corner & 1));
  float down = 0.19634954 * float(square / 16 + (corner >> 1));
  vec3 p = vec3(sin(down) * cos(around), cos(down), sin(down) * sin(around));
  vColour = uColour * (0.75 + 0.25 * dot(p, vec3(0.4, 0.7, 0.6)));
  gl_Position = uViewProjection * (uModel * vec4(p, 1.0));
}
