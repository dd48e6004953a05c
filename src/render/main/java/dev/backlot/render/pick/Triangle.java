package dev.backlot.render.pick;

import dev.backlot.format.Vec3;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.Faces;
import dev.backlot.render.scene.Vectors;
import java.nio.FloatBuffer;
import java.util.function.IntFunction;
import org.joml.Vector3d;

/** One triangle, on the stage or on a texture. */
public record Triangle(Vector3d a, Vector3d b, Vector3d c) {
  static Triangle of(Arrangement.Placed placed, int triangle) {
    Faces faces = new Faces(placed.piece().primitive());
    FloatBuffer xyz = placed.piece().positions();
    IntFunction<Vector3d> corner =
        i -> {
          int at = 3 * faces.vertex(triangle, i);
          return placed
              .matrix()
              .transformPosition(new Vector3d(xyz.get(at), xyz.get(at + 1), xyz.get(at + 2)));
        };
    return new Triangle(corner.apply(0), corner.apply(1), corner.apply(2));
  }

  public static Triangle of(float[] uvs, Faces faces, int triangle) {
    IntFunction<Vector3d> corner =
        i ->
            new Vector3d(
                uvs[2 * faces.vertex(triangle, i)], uvs[2 * faces.vertex(triangle, i) + 1], 0);
    return new Triangle(corner.apply(0), corner.apply(1), corner.apply(2));
  }

  public Vec3 at(Vec3 weights) {
    return Vectors.plain(
        new Vector3d().fma(weights.x(), a).fma(weights.y(), b).fma(weights.z(), c));
  }

  /** One is negative if the point is outside, and none is a number if the triangle has no area. */
  Vec3 weightsAt(Vector3d point) {
    Vector3d along = b.sub(a, new Vector3d());
    Vector3d across = c.sub(a, new Vector3d());
    Vector3d to = point.sub(a, new Vector3d());
    Vector3d normal = along.cross(across, new Vector3d());
    double second = to.cross(across, across).dot(normal) / normal.lengthSquared();
    double third = along.cross(to).dot(normal) / normal.lengthSquared();
    return new Vec3(1 - second - third, second, third);
  }
}
