package dev.backlot.render.gl;

/** What the first texture units are kept for. A material's maps have the rest. */
public enum TextureUnit {
  SPECULAR_LIGHT(0),
  DIFFUSE_LIGHT(1),
  BEHIND(2),
  SHADOW(3),
  NEARER(4),
  FARTHER(5),
  FIRST_MAP(6);

  private final int index;

  TextureUnit(int index) {
    this.index = index;
  }

  public int index() {
    return index;
  }
}
