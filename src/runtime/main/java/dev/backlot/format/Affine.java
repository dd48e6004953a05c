package dev.backlot.format;

import java.nio.FloatBuffer;
import java.util.function.IntFunction;

/** An affine matrix by its columns, and the little arithmetic that the runtime needs of one. */
record Affine(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
  static final Affine IDENTITY = of(Transform.IDENTITY);

  static Affine of(Transform transform) {
    if (transform instanceof Transform.Matrix m) {
      return new Affine(m.x(), m.y(), m.z(), m.translation());
    }
    Transform.Trs trs = (Transform.Trs) transform;
    Vec3 scale = trs.scale();
    return new Affine(
        turn(trs.rotation(), new Vec3(scale.x(), 0, 0)),
        turn(trs.rotation(), new Vec3(0, scale.y(), 0)),
        turn(trs.rotation(), new Vec3(0, 0, scale.z())),
        trs.translation());
  }

  /** Reads one of a buffer's matrices of sixteen floats. */
  static Affine of(FloatBuffer matrices, int index) {
    IntFunction<Vec3> column =
        at -> new Vec3(matrices.get(at), matrices.get(at + 1), matrices.get(at + 2));
    return new Affine(
        column.apply(16 * index),
        column.apply(16 * index + 4),
        column.apply(16 * index + 8),
        column.apply(16 * index + 12));
  }

  private static Vec3 turn(Vec4 rotation, Vec3 vector) {
    Vec3 axis = new Vec3(rotation.x(), rotation.y(), rotation.z());
    double square = axis.dot(axis) + rotation.w() * rotation.w();
    return square == 0
        ? vector
        : vector.plus(axis.cross(axis.cross(vector).plus(vector, rotation.w())), 2 / square);
  }

  Vec3 direction(Vec3 v) {
    return x.times(v.x()).plus(y, v.y()).plus(z, v.z());
  }

  Vec3 point(Vec3 v) {
    return direction(v).plus(origin, 1);
  }

  Affine times(Affine inner) {
    return new Affine(
        direction(inner.x), direction(inner.y), direction(inner.z), point(inner.origin));
  }

  double determinant() {
    return x.dot(y.cross(z));
  }

  /** Returns the direction that this turns into the given one. */
  Vec3 undo(Vec3 v) {
    return new Vec3(v.dot(y.cross(z)), v.dot(z.cross(x)), v.dot(x.cross(y)))
        .times(1 / determinant());
  }
}
