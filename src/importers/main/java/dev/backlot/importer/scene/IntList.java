package dev.backlot.importer.scene;

import java.util.Arrays;

/** A growing array of ints. */
public final class IntList {
  private int[] values = new int[12];
  private int size;

  public void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, grown(size));
    }
    values[size++] = value;
  }

  public void add(int a, int b, int c) {
    add(a);
    add(b);
    add(c);
  }

  public int get(int index) {
    return values[index];
  }

  public void set(int index, int value) {
    values[index] = value;
  }

  public int size() {
    return size;
  }

  public int[] toArray() {
    return Arrays.copyOf(values, size);
  }

  /** Returns the values from an index on. */
  public int[] from(int first) {
    return Arrays.copyOfRange(values, first, size);
  }

  /** Returns 0, 1, 2 and so on, short of the count. */
  public static int[] sequence(int count) {
    int[] sequence = new int[count];
    for (int i = 0; i < count; i++) {
      sequence[i] = i;
    }
    return sequence;
  }

  static int grown(int capacity) {
    return (int) Math.min(2L * capacity, Integer.MAX_VALUE - 8);
  }
}
