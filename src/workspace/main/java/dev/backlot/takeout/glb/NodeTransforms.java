package dev.backlot.takeout.glb;

import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Turns matrices into what a glTF node can hold, which is no shear. */
final class NodeTransforms {
  private static final double TINY = 1e-7;
  private static final int SWEEPS = 30;

  private NodeTransforms() {}

  /** Returns one step, or for a matrix that shears two, the outer first. */
  static List<Transform.Trs> of(Transform transform) {
    if (transform instanceof Transform.Trs plain) {
      return List.of(plain);
    }
    Transform.Matrix matrix = (Transform.Matrix) transform;
    Matrix3d square = new Matrix3d(vector(matrix.x()), vector(matrix.y()), vector(matrix.z()));
    // Jacobi's rotations make the columns orthogonal: matrix = square * transposed turn.
    Matrix3d turn = new Matrix3d();
    boolean sheared = false;
    for (int step = 0; step < 3 * SWEEPS; step++) {
      int i = step % 3;
      int j = (i + 1) % 3;
      Vector3d a = square.getColumn(i, new Vector3d());
      Vector3d b = square.getColumn(j, new Vector3d());
      if (Math.abs(a.dot(b)) > 10 * TINY * a.length() * b.length()) {
        sheared = true;
        double angle = Math.atan2(2 * a.dot(b), a.lengthSquared() - b.lengthSquared()) / 2;
        Matrix3d rotation =
            new Matrix3d().rotation(angle, new Vector3d().setComponent(3 - i - j, 1));
        square.mul(rotation);
        turn.mul(rotation);
      }
    }
    Transform.Trs outer = split(square, matrix.translation());
    return sheared ? List.of(outer, split(turn.transpose(), Vec3.ZERO)) : List.of(outer);
  }

  private static Transform.Trs split(Matrix3d orthogonal, Vec3 translation) {
    List<Vector3d> columns =
        IntStream.range(0, 3).mapToObj(i -> orthogonal.getColumn(i, new Vector3d())).toList();
    // From the longest, since a column of a flattened node has no direction.
    int first =
        IntStream.range(0, 3)
            .boxed()
            .max(Comparator.comparingDouble(i -> columns.get(i).length()))
            .orElseThrow();
    Vector3d[] axes = new Vector3d[3];
    Vector3d a =
        columns.get(first).length() > 0
            ? new Vector3d(columns.get(first)).normalize()
            : new Vector3d().setComponent(first, 1);
    Vector3d b =
        Stream.of(
                new Vector3d(columns.get((first + 1) % 3)),
                columns.get((first + 2) % 3).cross(a, new Vector3d()),
                new Vector3d().setComponent(a.minComponent(), columns.get(first).length()).cross(a))
            .filter(axis -> axis.length() > TINY * TINY * columns.get(first).length())
            .findFirst()
            .orElseGet(() -> new Vector3d().setComponent((first + 1) % 3, 1))
            .normalize();
    axes[first] = a;
    axes[(first + 1) % 3] = b;
    axes[(first + 2) % 3] = a.cross(b, new Vector3d());
    Quaterniond rotation =
        new Quaterniond().setFromNormalized(new Matrix3d(axes[0], axes[1], axes[2]));
    return new Transform.Trs(
        translation,
        new Vec4(rotation.x, rotation.y, rotation.z, rotation.w),
        new Vec3(
            columns.get(0).dot(axes[0]), columns.get(1).dot(axes[1]), columns.get(2).dot(axes[2])));
  }

  private static Vector3d vector(Vec3 v) {
    return new Vector3d(v.x(), v.y(), v.z());
  }
}
