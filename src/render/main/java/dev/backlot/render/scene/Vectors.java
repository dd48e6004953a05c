package dev.backlot.render.scene;

import dev.backlot.format.ModelFacts;
import dev.backlot.format.Vec3;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Converts between the stored vectors and JOML's. */
public final class Vectors {
  private Vectors() {}

  public static Vector3d of(Vec3 v) {
    return new Vector3d(v.x(), v.y(), v.z());
  }

  public static Vec3 plain(Vector3dc v) {
    return new Vec3(v.x(), v.y(), v.z());
  }

  /** Returns the turn that makes an axis, or its opposite, point along the stage's Y. */
  public static Matrix4d upright(ModelFacts.Up up, boolean opposite) {
    return opposite ? upright(up).scaleLocal(1, -1, -1) : upright(up);
  }

  /** Returns the turn that makes an axis point along the stage's Y. */
  public static Matrix4d upright(ModelFacts.Up up) {
    return switch (up) {
      case X -> new Matrix4d(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
      case Y -> new Matrix4d();
      case Z -> new Matrix4d(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
    };
  }
}
