package dev.backlot.format;

/** A point, a direction, a scale or a linear RGB colour. */
public record Vec3(double x, double y, double z) {
  public static final Vec3 ZERO = new Vec3(0, 0, 0);
  public static final Vec3 ONE = new Vec3(1, 1, 1);

  /** Returns the Nth of an array's triples. */
  public static Vec3 of(float[] xyz, int index) {
    return new Vec3(xyz[3 * index], xyz[3 * index + 1], xyz[3 * index + 2]);
  }

  public double get(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  /** Returns this plus so many times another. */
  public Vec3 plus(Vec3 other, double times) {
    return new Vec3(x + other.x * times, y + other.y * times, z + other.z * times);
  }

  public Vec3 minus(Vec3 other) {
    return plus(other, -1);
  }

  public Vec3 times(double factor) {
    return new Vec3(x * factor, y * factor, z * factor);
  }

  public double dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public Vec3 cross(Vec3 other) {
    return new Vec3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  public double length() {
    return Math.sqrt(dot(this));
  }

  /** Returns the largest component, of either sign, as a positive number. */
  public double largest() {
    return Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
  }
}
