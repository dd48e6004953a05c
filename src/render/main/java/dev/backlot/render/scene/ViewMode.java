package dev.backlot.render.scene;

/** What a surface shows. A material channel appears as its stored value: 0.5 is 128. */
public enum ViewMode {
  SHADED,
  UNLIT,
  WIREFRAME,
  NORMALS,
  UV_CHECKER,
  BACK_FACES,
  /** The base colour map's pixels a metre, beside a target. */
  TEXEL_DENSITY,
  BASE_COLOUR,
  METALLIC,
  ROUGHNESS,
  NORMAL_MAP,
  OCCLUSION,
  EMISSIVE,
  ALPHA,
  VERTEX_COLOUR
}
