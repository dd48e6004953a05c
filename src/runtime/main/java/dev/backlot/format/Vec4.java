package dev.backlot.format;

/** A rotation quaternion, or an RGBA colour. */
public record Vec4(double x, double y, double z, double w) {
  public static final Vec4 ONE = new Vec4(1, 1, 1, 1);

  public Vec4(Vec3 xyz, double w) {
    this(xyz.x(), xyz.y(), xyz.z(), w);
  }

  public Vec3 xyz() {
    return new Vec3(x, y, z);
  }
}
