package dev.backlot.base;

/** The sRGB transfer function, on values from 0 to 1. */
public final class Srgb {
  private Srgb() {}

  public static double toLinear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : Math.pow((encoded + 0.055) / 1.055, 2.4);
  }

  public static double fromLinear(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
  }

  /** Makes RGBA colours linear, in place. Alpha stays as it is. */
  public static float[] toLinear(float[] rgba) {
    float[] ofByte = new float[256];
    for (int i = 0; i < ofByte.length; i++) {
      ofByte[i] = (float) toLinear(i / 255.0);
    }
    for (int i = 0; i < rgba.length; i++) {
      if (i % 4 != 3) {
        float scaled = Math.max(0, Math.min(255, rgba[i] * 255));
        int nearest = Math.round(scaled);
        boolean whole = Math.abs(scaled - nearest) < 1e-3;
        rgba[i] = whole ? ofByte[nearest] : (float) toLinear(scaled / 255.0);
      }
    }
    return rgba;
  }
}
