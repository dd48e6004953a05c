// Fine lines, a stronger one at every tenth, and two axes, fading with distance.

uniform vec4 uCells;  // the square's middle in cells: from the last strong line, from the origin
uniform float uReach; // cells from its middle to its edge
uniform float uLineWidth;
uniform vec4 uLine;
uniform vec3 uFirstAxis;
uniform vec3 uSecondAxis;

in vec2 vCorner;
out vec4 oColour;

// A line thinner than a pixel is drawn a pixel wide, and fainter.
vec2 cover(vec2 away, vec2 pixel, float width) {
  return clamp(0.5 + 0.5 * max(width, 1.0) - abs(away) / pixel, 0.0, 1.0) * min(width, 1.0);
}

// Lines fade out before they are close enough to shimmer.
float lines(vec2 p, vec2 pixel) {
  vec2 shown = cover(fract(p + 0.5) - 0.5, pixel, uLineWidth);
  shown *= clamp(1.2 - 6.0 * max(uLineWidth, 0.6) * pixel, 0.0, 1.0);
  return max(shown.x, shown.y);
}

void main() {
  vec2 offset = vCorner * uReach;
  vec2 pixel = sqrt(dFdx(offset) * dFdx(offset) + dFdy(offset) * dFdy(offset)) + 1e-9;
  vec2 p = offset + uCells.xy;
  float strength = max(0.4 * lines(p, pixel), lines(p / 10.0, pixel / 10.0));
  vec2 axes = cover(offset + uCells.zw, pixel, 1.3 * uLineWidth);
  vec4 colour = vec4(uLine.rgb, uLine.a * strength);
  colour = mix(colour, vec4(uFirstAxis, 0.7), axes.y);
  colour = mix(colour, vec4(uSecondAxis, 0.7), axes.x);
  float fade = 1.0 - smoothstep(0.15, 1.0, length(vCorner));
  oColour = vec4(colour.rgb, colour.a * fade * fade);
}
