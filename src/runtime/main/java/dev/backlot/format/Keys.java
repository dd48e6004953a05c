package dev.backlot.format;

import java.nio.ByteBuffer;

/** Values between the keys of an animation, by the rules of glTF 2.0. */
record Keys(Clip.Interpolation how, ByteBuffer times, ByteBuffer values, boolean rotation) {
  double[] valueAt(double seconds) {
    int keys = times.limit() / Float.BYTES;
    boolean cubic = how == Clip.Interpolation.CUBIC;
    int width = values.limit() / Float.BYTES / keys / (cubic ? 3 : 1);
    int key = lastKeyNotAfter((float) seconds);
    double start = times.getFloat(key * Float.BYTES);
    double[] value = element(cubic ? 3 * key + 1 : key, width);
    if (key < keys - 1 && seconds > start && how != Clip.Interpolation.STEP) {
      double span = times.getFloat((key + 1) * Float.BYTES) - start;
      double t = (seconds - start) / span;
      double[] to = element(cubic ? 3 * key + 4 : key + 1, width);
      if (cubic) {
        double[] leaving = element(3 * key + 2, width);
        double[] arriving = element(3 * key + 3, width);
        for (int i = 0; i < width; i++) {
          value[i] +=
              t * t * (3 - 2 * t) * (to[i] - value[i])
                  + span * t * (t - 1) * ((t - 1) * leaving[i] + t * arriving[i]);
        }
      } else if (rotation) {
        slerp(value, to, t);
      } else {
        mix(value, 1 - t, to, t);
      }
    }
    double length = rotation ? Math.sqrt(dot(value, value)) : 0;
    if (length > 0) {
      mix(value, 1 / length, value, 0);
    }
    return value;
  }

  private static void slerp(double[] from, double[] to, double t) {
    double cosine = dot(from, to);
    double shortWay = cosine < 0 ? -1 : 1;
    double angle = Math.acos(Math.min(1, Math.abs(cosine)));
    if (angle < 1e-3) {
      mix(from, 1 - t, to, shortWay * t);
    } else {
      mix(from, Math.sin((1 - t) * angle), to, shortWay * Math.sin(t * angle));
    }
  }

  private static void mix(double[] into, double own, double[] other, double others) {
    for (int i = 0; i < into.length; i++) {
      into[i] = into[i] * own + other[i] * others;
    }
  }

  private static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  }

  private int lastKeyNotAfter(float seconds) {
    int low = 0;
    int high = times.limit() / Float.BYTES - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (times.getFloat(middle * Float.BYTES) <= seconds) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private double[] element(int index, int width) {
    double[] element = new double[width];
    for (int i = 0; i < width; i++) {
      element[i] = values.getFloat((index * width + i) * Float.BYTES);
    }
    return element;
  }
}
