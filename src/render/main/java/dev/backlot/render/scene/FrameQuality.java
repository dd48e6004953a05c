package dev.backlot.render.scene;

/** How much work goes into a frame, from the most to the least. */
public enum FrameQuality {
  /** Every triangle, anti-aliased. */
  REFINED(1),
  /** Every triangle. */
  FULL(1),
  /** Stand-ins, where models have them. */
  DRAFT(1),
  /** Stand-ins, and half of the pixels. */
  COARSE(0.7),
  /** Stand-ins, and a quarter of the pixels. */
  COARSER(0.5),
  /** Stand-ins, and a ninth of the pixels. */
  COARSEST(1 / 3.0);

  private final double scale;

  FrameQuality(double scale) {
    this.scale = scale;
  }

  /** Returns whether stand-ins take the place of heavy meshes. */
  public boolean simplified() {
    return compareTo(DRAFT) >= 0;
  }

  public int scaled(int pixels) {
    return Math.max(1, (int) Math.round(pixels * scale));
  }
}
