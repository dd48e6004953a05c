uniform samplerCube u_sky;
varying vec3 v_direction;

void main() {
  gl_FragColor = vec4(textureCube(u_sky, v_direction).rgb, 1.0);
}
