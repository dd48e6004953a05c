package dev.backlot.format.pose;

import dev.backlot.format.ModelFacts;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.nio.FloatBuffer;
import java.util.function.IntFunction;

/** An affine matrix by its columns. */
public record Affine(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
  public static final Affine IDENTITY = of(Transform.IDENTITY);

  public static Affine of(Transform transform) {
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

  /** Returns the turn that stands a model upright. */
  public static Affine of(ModelFacts.Up up) {
    return of(new Transform.Trs(Vec3.ZERO, up.rotation(), Vec3.ONE));
  }

  /** Reads one of a buffer's matrices of sixteen floats. */
  public static Affine of(FloatBuffer matrices, int index) {
    IntFunction<Vec3> column =
        at -> new Vec3(matrices.get(at), matrices.get(at + 1), matrices.get(at + 2));
    return new Affine(
        column.apply(16 * index),
        column.apply(16 * index + 4),
        column.apply(16 * index + 8),
        column.apply(16 * index + 12));
  }

  private static Vec3 turn(Vec4 rotation, Vec3 vector) {
    Vec3 axis = rotation.xyz();
    double square = axis.dot(axis) + rotation.w() * rotation.w();
    return square == 0
        ? vector
        : vector.plus(axis.cross(axis.cross(vector).plus(vector, rotation.w())), 2 / square);
  }

  public Vec3 direction(Vec3 v) {
    return new Vec3(
        x.x() * v.x() + y.x() * v.y() + z.x() * v.z(),
        x.y() * v.x() + y.y() * v.y() + z.y() * v.z(),
        x.z() * v.x() + y.z() * v.y() + z.z() * v.z());
  }

  public Vec3 point(Vec3 v) {
    return direction(v).plus(origin, 1);
  }

  /** Returns a copy of an array of directions, each turned by this. */
  public float[] directions(float[] xyz) {
    float[] turned = new float[xyz.length];
    for (int axis = 0; axis < 3; axis++) {
      double a = x.get(axis);
      double b = y.get(axis);
      double c = z.get(axis);
      for (int at = 0; at < xyz.length; at += 3) {
        turned[at + axis] = (float) (a * xyz[at] + b * xyz[at + 1] + c * xyz[at + 2]);
      }
    }
    return turned;
  }

  public Affine times(Affine inner) {
    return new Affine(
        direction(inner.x), direction(inner.y), direction(inner.z), point(inner.origin));
  }

  public Affine withOrigin(Vec3 other) {
    return new Affine(x, y, z, other);
  }

  public double determinant() {
    return x.dot(y.cross(z));
  }

  /** Returns the direction that this turns into the given one. */
  public Vec3 undo(Vec3 v) {
    return new Vec3(v.dot(y.cross(z)), v.dot(z.cross(x)), v.dot(x.cross(y)))
        .times(1 / determinant());
  }

  public Transform.Matrix transform() {
    return new Transform.Matrix(x, y, z, origin);
  }

  /** Returns its translation, rotation and scale, which lose any shear. */
  public Transform.Trs split() {
    Vec3 scale = new Vec3(x.length(), y.length(), z.length()).times(determinant() < 0 ? -1 : 1);
    Vec3 a = x.times(1 / scale.x());
    Vec3 b = y.times(1 / scale.y());
    Vec3 c = z.times(1 / scale.z());
    // Each row is a multiple of the quaternion, and the one with the largest diagonal is the most
    // exact.
    double[][] rows = {
      {1 + a.x() - b.y() - c.z(), a.y() + b.x(), c.x() + a.z(), b.z() - c.y()},
      {a.y() + b.x(), 1 - a.x() + b.y() - c.z(), b.z() + c.y(), c.x() - a.z()},
      {c.x() + a.z(), b.z() + c.y(), 1 - a.x() - b.y() + c.z(), a.y() - b.x()},
      {b.z() - c.y(), c.x() - a.z(), a.y() - b.x(), 1 + a.x() + b.y() + c.z()}
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
      best = rows[i][i] > rows[best][best] ? i : best;
    }
    double[] q = rows[best];
    double length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return new Transform.Trs(
        origin,
        length > 0
            ? new Vec4(q[0] / length, q[1] / length, q[2] / length, q[3] / length)
            : Transform.IDENTITY.rotation(),
        scale);
  }
}
