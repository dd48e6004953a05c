package dev.backlot.render.scene;

/** What lies behind a scene. */
public enum Backdrop {
  TRANSPARENT(0),
  DARK(0xFF23272E),
  LIGHT(0xFFE4E7EB);

  private final int argb;

  Backdrop(int argb) {
    this.argb = argb;
  }

  /** Returns the colour in sRGB, as {@code 0xAARRGGBB}. */
  public int argb() {
    return argb;
  }

  /** Returns red, green, blue or alpha, for 0 to 3, as stored. */
  public float channel(int index) {
    return (Integer.rotateLeft(argb, 8) >>> (24 - 8 * index) & 255) / 255f;
  }
}
