// The lines of the wireframe.

out vec4 oColour;

void main() {
  oColour = vec4(0.004, 0.006, 0.012, 0.92);
}
