package dev.backlot.importer.usd.layer;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A number, a vector, a matrix or an array of them, as one flat run. A quaternion's real part is
 * last. Nobody writes into the arrays that it returns.
 */
public final class Numbers {
  public static final Numbers NONE = new Numbers(new int[0]);

  private final Object array;
  private final int size;

  Numbers(int[] values) {
    array = values;
    size = values.length;
  }

  Numbers(float[] values) {
    array = values;
    size = values.length;
  }

  public Numbers(double... values) {
    array = values;
    size = values.length;
  }

  public int size() {
    return size;
  }

  /** Tells whether they are integers, which do not change gradually. */
  public boolean areWhole() {
    return array instanceof int[];
  }

  public double get(int index) {
    if (array instanceof float[] floats) {
      return floats[index];
    }
    return array instanceof int[] ints ? ints[index] : ((double[]) array)[index];
  }

  public double first(double fallback) {
    return size == 0 ? fallback : get(0);
  }

  /** Returns one of the elements of so many numbers each; nothing if there is none such. */
  public double[] element(int index, int width) {
    double[] element = new double[index < size / width ? width : 0];
    Arrays.setAll(element, i -> get(index * width + i));
    return element;
  }

  public float[] floats() {
    if (array instanceof float[] own) {
      return own;
    }
    float[] floats = new float[size];
    for (int i = 0; i < size; i++) {
      floats[i] = (float) get(i);
    }
    return floats;
  }

  public int[] ints() {
    return array instanceof int[] own
        ? own
        : IntStream.range(0, size).map(i -> (int) get(i)).toArray();
  }
}
