package dev.backlot.render.pass;

/** The sRGB transfer function. */
public final class StraightAlpha {
  private static final double[] LINEAR = new double[256];

  static {
    for (int i = 0; i < LINEAR.length; i++) {
      LINEAR[i] = decode(i / 255.0);
    }
  }

  private StraightAlpha() {}

  public static double decode(double stored) {
    return stored <= 0.04045 ? stored / 12.92 : Math.pow((stored + 0.055) / 1.055, 2.4);
  }

  static double encode(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
  }

  /** Gives straight alpha to pixels that were multiplied by theirs in linear light. */
  static void unpremultiply(int[] argb) {
    for (int i = 0; i < argb.length; i++) {
      int alpha = argb[i] >>> 24;
      if (alpha != 0 && alpha != 255) {
        int straight = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8) {
          double linear = Math.min(1, LINEAR[argb[i] >> shift & 255] * 255 / alpha);
          straight |= (int) Math.round(encode(linear) * 255) << shift;
        }
        argb[i] = straight;
      }
    }
  }
}
