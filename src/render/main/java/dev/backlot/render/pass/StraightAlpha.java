package dev.backlot.render.pass;

import dev.backlot.base.Srgb;

/** Undoes the multiplication by alpha that drawing does. */
public final class StraightAlpha {
  private static final double[] LINEAR = new double[256];

  static {
    for (int i = 0; i < LINEAR.length; i++) {
      LINEAR[i] = Srgb.toLinear(i / 255.0);
    }
  }

  private StraightAlpha() {}

  /** Gives straight alpha to pixels that were multiplied by theirs in linear light. */
  static void unpremultiply(int[] argb) {
    for (int i = 0; i < argb.length; i++) {
      int alpha = argb[i] >>> 24;
      if (alpha != 0 && alpha != 255) {
        int straight = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8) {
          double linear = Math.min(1, LINEAR[argb[i] >> shift & 255] * 255 / alpha);
          straight |= (int) Math.round(Srgb.fromLinear(linear) * 255) << shift;
        }
        argb[i] = straight;
      }
    }
  }
}
