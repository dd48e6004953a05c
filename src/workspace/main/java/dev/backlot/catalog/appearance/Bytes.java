package dev.backlot.catalog.appearance;

/** Numbers from -1 to 1, a byte each. */
final class Bytes {
  static final double ONE = Byte.MAX_VALUE;

  private Bytes() {}

  static byte[] of(double[] values, double scale) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Math.round(ONE * Math.max(-1, Math.min(1, scale * values[i])));
    }
    return bytes;
  }

  static double meanDifference(byte[] some, byte[] others) {
    int sum = 0;
    for (int i = 0; i < some.length; i++) {
      sum += Math.abs(some[i] - others[i]);
    }
    return sum / ONE / some.length;
  }

  static double largestDifference(byte[] some, byte[] others) {
    int most = 0;
    for (int i = 0; i < some.length; i++) {
      most = Math.max(most, Math.abs(some[i] - others[i]));
    }
    return most / ONE;
  }
}
