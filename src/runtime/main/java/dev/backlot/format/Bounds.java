package dev.backlot.format;

import java.util.Arrays;

/** An axis-aligned box. */
public record Bounds(Vec3 min, Vec3 max) {
  /** The box of something with no geometry. */
  public static final Bounds NONE = new Bounds(Vec3.ZERO, Vec3.ZERO);

  /** Returns the extent along each axis. */
  public Vec3 size() {
    return new Vec3(max.x() - min.x(), max.y() - min.y(), max.z() - min.z());
  }

  /** Returns the box around points of three floats each, leaving out what is not a number. */
  public static Bounds around(float[] xyz) {
    float[] box = new float[6];
    Arrays.fill(box, 0, 3, Float.POSITIVE_INFINITY);
    Arrays.fill(box, 3, 6, Float.NEGATIVE_INFINITY);
    for (int at = 0; at < xyz.length; at += 3) {
      for (int axis = 0; axis < 3; axis++) {
        float value = xyz[at + axis];
        box[axis] = value < box[axis] ? value : box[axis];
        box[3 + axis] = value > box[3 + axis] ? value : box[3 + axis];
      }
    }
    return box[0] > box[3]
        ? NONE
        : new Bounds(new Vec3(box[0], box[1], box[2]), new Vec3(box[3], box[4], box[5]));
  }

  /** Returns the box around this one and another. */
  public Bounds with(Bounds other) {
    return new Bounds(
        new Vec3(
            Math.min(min.x(), other.min.x()),
            Math.min(min.y(), other.min.y()),
            Math.min(min.z(), other.min.z())),
        new Vec3(
            Math.max(max.x(), other.max.x()),
            Math.max(max.y(), other.max.y()),
            Math.max(max.z(), other.max.z())));
  }

  public Vec3 middle() {
    return min.plus(max, 1).times(0.5);
  }
}
