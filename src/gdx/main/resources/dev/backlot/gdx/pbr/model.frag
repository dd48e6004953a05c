// The renderer draws into an sRGB framebuffer, and libGDX's is not one.
#define main shade
#include "surface.frag"
#undef main

void main() {
  shade();
  oColour.rgb = encodeSrgb(oColour.rgb);
}
