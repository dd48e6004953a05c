// Light that passes through a surface, and through the volume behind it.

uniform mat4 uModel;
uniform float uUnit;  // the length of one of the model's units

vec3 modelScale() {
  return vec3(length(uModel[0].xyz), length(uModel[1].xyz), length(uModel[2].xyz));
}

// From the point to where its ray leaves the volume. An index of 0 stands for an infinite one.
vec3 rayInside(Point p, float ior) {
  return unit(refract(-p.v, p.n, ior > 0.0 ? 1.0 / ior : 0.0), -p.v) * p.thickness * modelScale();
}

vec3 attenuation(float travelled) {
  if (uATTENUATION_DISTANCE <= 0.0) return vec3(1.0);
  return pow(max(uATTENUATION_COLOUR, 1e-6), vec3(travelled / (uUnit * uATTENUATION_DISTANCE)));
}

// The colour of light that comes diffusely from the other side.
vec3 scattered(Point p) {
  return p.scatterColour * attenuation(p.thickness * dot(modelScale(), vec3(1.0 / 3.0)));
}

// A surface with the index of air bends no light, however rough it is.
float bending() {
  return uIOR > 0.0 ? clamp(2.0 * uIOR - 2.0, 0.0, 1.0) : 1.0;
}

#ifdef WITH_TRANSMISSION
uniform mat4 uViewProjection;
uniform sampler2D uBehind;
uniform float uBehindLevels;

vec3 seenThrough(Point p, float ior) {
  vec3 ray = rayInside(p, ior);
  vec4 exit = uViewProjection * vec4(vPosition + ray, 1.0);
  float blur = p.roughness * bending();
  // At its roughest, it sees ten halvings of a copy that is 1024 wide.
  vec4 behind = textureLod(uBehind, exit.xy / exit.w * 0.5 + 0.5, uBehindLevels - 10.0 * (1.0 - blur));
  return behind.rgb * attenuation(length(ray));
}

vec3 transmitted(Point p) {
#ifdef WITH_DISPERSION
  float spread = 0.025 * (uIOR - 1.0) * uDISPERSION;
  return p.base * vec3(seenThrough(p, uIOR - spread).r, seenThrough(p, uIOR).g, seenThrough(p, uIOR + spread).b);
#else
  return p.base * seenThrough(p, uIOR);
#endif
}
#endif
