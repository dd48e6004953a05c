// Each pixel falls where four of an image twice the size meet, so one smooth sample averages them.
uniform sampler2D uImage;

in vec2 vCorner;
out vec4 oColour;

void main() {
  oColour = textureLod(uImage, vCorner * 0.5 + 0.5, 0.0);
}
