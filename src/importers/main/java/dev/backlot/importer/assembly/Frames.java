package dev.backlot.importer.assembly;

import dev.backlot.format.ModelFacts;
import dev.backlot.format.Transform;
import dev.backlot.format.pose.Affine;
import dev.backlot.importer.scene.Transforms;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/** Turns transforms into matrices and back. */
public final class Frames {
  static final Matrix4dc SAME = new Matrix4d();

  private Frames() {}

  public static Matrix4d matrix(Transform transform) {
    Affine m = Affine.of(transform);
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

  static Transform transform(Matrix4dc matrix, boolean animated) {
    return Transforms.of(matrix.get(new double[16]), animated);
  }

  static Matrix4d inverse(Matrix4dc matrix) {
    return matrix.invertAffine(new Matrix4d());
  }

  static boolean areSame(Matrix4dc one, Matrix4dc other) {
    return one.equals(other, 1e-12);
  }

  /** Returns the turn that makes an axis point along Y. */
  static Matrix4d upright(ModelFacts.Up up) {
    return switch (up) {
      case Y -> new Matrix4d();
      case MINUS_Y -> new Matrix4d().rotationX(Math.PI);
      case Z -> new Matrix4d().rotationX(-Math.PI / 2);
      case MINUS_Z -> new Matrix4d().rotationX(Math.PI / 2);
      case X -> new Matrix4d().rotationZ(Math.PI / 2);
      case MINUS_X -> new Matrix4d().rotationZ(-Math.PI / 2);
    };
  }
}
