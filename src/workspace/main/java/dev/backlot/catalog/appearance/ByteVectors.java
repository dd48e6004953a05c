package dev.backlot.catalog.appearance;

/** Numbers from -1 to 1, a byte each. */
final class ByteVectors {
  static final double ONE = Byte.MAX_VALUE;

  private ByteVectors() {}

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
      sum += abs(some[i] - others[i]);
    }
    return sum / ONE / some.length;
  }

  /** Gives infinity as soon as the mean is sure to be above a bound. */
  static double meanDifference(byte[] some, byte[] others, double bound) {
    int most = (int) Math.ceil(bound * ONE * some.length);
    int sum = 0;
    for (int i = 0; i < some.length && sum <= most; i++) {
      sum += abs(some[i] - others[i]);
    }
    return sum > most ? Double.POSITIVE_INFINITY : sum / ONE / some.length;
  }

  /** The window's Java has only its quick compiler, whose {@code Math.abs} branches. */
  private static int abs(int value) {
    return (value ^ (value >> 31)) - (value >> 31);
  }

  static double largestDifference(byte[] some, byte[] others) {
    int most = 0;
    for (int i = 0; i < some.length; i++) {
      most = Math.max(most, Math.abs(some[i] - others[i]));
    }
    return most / ONE;
  }
}
