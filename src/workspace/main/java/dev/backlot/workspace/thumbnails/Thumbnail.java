package dev.backlot.workspace.thumbnails;

import java.nio.IntBuffer;

/** A square picture of an asset. Immutable, and equal only to itself. */
public final class Thumbnail {
  private final int side;
  private final int[] argb;

  Thumbnail(int side, int[] argb) {
    this.side = side;
    this.argb = argb;
  }

  public int side() {
    return side;
  }

  /** Returns the pixels, with straight alpha and the top row first. */
  public IntBuffer argb() {
    return IntBuffer.wrap(argb);
  }
}
