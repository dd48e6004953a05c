// A vertex where it lies on its texture, or a corner of the SQUARE that the texture fills.
layout(location = 3) in vec2 aUv0;
layout(location = 4) in vec2 aUv1;

uniform vec4 uU;  // weights of the two UV sets
uniform vec4 uV;
uniform vec2 uOffset;
uniform vec4 uWindow;  // the place in the picture's middle, and the scale each way

out vec2 vUv;

void main() {
#ifdef SQUARE
  vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
#else
  vUv = vec2(dot(uU, vec4(aUv0, aUv1)), dot(uV, vec4(aUv0, aUv1))) + uOffset;
#endif
  gl_Position = vec4((vUv - uWindow.xy) * uWindow.zw, 0.0, 1.0);
}
