package dev.backlot.render.scene;

import dev.backlot.format.ModelFacts;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Affine;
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

  public static Matrix4d of(Affine m) {
    return new Matrix4d(
        m.x().x(),
        m.x().y(),
        m.x().z(),
        0,
        m.y().x(),
        m.y().y(),
        m.y().z(),
        0,
        m.z().x(),
        m.z().y(),
        m.z().z(),
        0,
        m.origin().x(),
        m.origin().y(),
        m.origin().z(),
        1);
  }

  /** Returns the turn that makes a direction point along the stage's Y. */
  public static Matrix4d upright(ModelFacts.Up up) {
    return of(Affine.of(new Transform.Trs(Vec3.ZERO, up.rotation(), Vec3.ONE)));
  }
}
