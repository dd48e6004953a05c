package dev.backlot.base;

/** Floats of 16 bits, which Java 17 lacks. */
public final class Halves {
  private Halves() {}

  /** Infinity and NaN come out as numbers above 65,504. */
  public static float toFloat(short half) {
    return Math.copySign(Float.intBitsToFloat((half & 0x7FFF) << 13) * 0x1p112f, half);
  }
}
