package dev.backlot.importer.scene;

import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.format.pose.Affine;

/** Turns a source's matrices and quaternions into node transforms. */
public final class Transforms {
  private Transforms() {}

  /**
   * Converts sixteen numbers, column by column.
   *
   * @param animated whether a clip moves the node, which then needs its parts and loses any shear
   */
  public static Transform of(double[] m, boolean animated) {
    Vec3 translation = new Vec3(m[12], m[13], m[14]);
    Transform matrix =
        new Transform.Matrix(
            new Vec3(m[0], m[1], m[2]),
            new Vec3(m[4], m[5], m[6]),
            new Vec3(m[8], m[9], m[10]),
            translation);
    return animated ? Affine.of(matrix).split() : matrix;
  }

  /** Returns a unit quaternion, or no rotation for one that has no direction. */
  public static Vec4 rotation(double x, double y, double z, double w) {
    // Dividing again would change its last digits, and an export would differ from its source.
    if (Math.abs(x * x + y * y + z * z + w * w - 1) < 1e-14) {
      return new Vec4(x, y, z, w);
    }
    double length = Math.sqrt(x * x + y * y + z * z + w * w);
    return length > 0 && Double.isFinite(length)
        ? new Vec4(x / length, y / length, z / length, w / length)
        : Transform.IDENTITY.rotation();
  }
}
