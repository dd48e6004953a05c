package dev.backlot.render.pose;

import dev.backlot.format.Bounds;
import dev.backlot.render.scene.Vectors;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** An axis-aligned box that grows to hold what is added. */
public final class BoundingBox {
  public final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
  final Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);

  /** Adds a box after moving it. */
  public BoundingBox add(Bounds bounds, Matrix4dc matrix) {
    Vector3d low = Vectors.of(bounds.min());
    Vector3d high = Vectors.of(bounds.max());
    matrix.transformAab(low, high, low, high);
    return add(low).add(high);
  }

  /** Adds a point, unless it is infinite or not a number. */
  public BoundingBox add(Vector3d point) {
    if (point.isFinite()) {
      min.min(point);
      max.max(point);
    }
    return this;
  }

  public boolean isEmpty() {
    return min.x > max.x;
  }

  public Vector3d centre() {
    return isEmpty() ? new Vector3d() : min.add(max, new Vector3d()).mul(0.5);
  }

  /** Returns half the diagonal, or 1 for a box with no extent, which any scale suits. */
  public double radius() {
    return isEmpty() || min.equals(max) ? 1 : min.distance(max) / 2;
  }

  public Bounds bounds() {
    return isEmpty() ? Bounds.NONE : new Bounds(Vectors.plain(min), Vectors.plain(max));
  }

  boolean contains(Vector3d point) {
    return point.x >= min.x
        && point.y >= min.y
        && point.z >= min.z
        && point.x <= max.x
        && point.y <= max.y
        && point.z <= max.z;
  }
}
