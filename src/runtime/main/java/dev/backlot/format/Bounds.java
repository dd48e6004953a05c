package dev.backlot.format;

/** An axis-aligned box. */
public record Bounds(Vec3 min, Vec3 max) {
  /** The box of something with no geometry. */
  public static final Bounds NONE = new Bounds(Vec3.ZERO, Vec3.ZERO);

  /** Returns the extent along each axis. */
  public Vec3 size() {
    return new Vec3(max.x() - min.x(), max.y() - min.y(), max.z() - min.z());
  }
}
