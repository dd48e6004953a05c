package dev.backlot.importer.scene;

import dev.backlot.format.Bounds;
import dev.backlot.format.Vec3;
import java.util.List;

/** A bounding box that grows. */
final class BoundsBuilder {
  private double minX = Double.POSITIVE_INFINITY;
  private double minY = Double.POSITIVE_INFINITY;
  private double minZ = Double.POSITIVE_INFINITY;
  private double maxX = Double.NEGATIVE_INFINITY;
  private double maxY = Double.NEGATIVE_INFINITY;
  private double maxZ = Double.NEGATIVE_INFINITY;

  static BoundsBuilder around(float[] positions) {
    BoundsBuilder box = new BoundsBuilder();
    for (int i = 0; i < positions.length; i += 3) {
      box.add(positions[i], positions[i + 1], positions[i + 2]);
    }
    return box;
  }

  /** Leaves out the positions that are not numbers. */
  static BoundsBuilder around(List<double[]> positions) {
    BoundsBuilder box = new BoundsBuilder();
    for (double[] xyz : positions) {
      for (int i = 0; i < xyz.length; i += 3) {
        if (Double.isFinite(xyz[i] + xyz[i + 1] + xyz[i + 2])) {
          box.add(xyz[i], xyz[i + 1], xyz[i + 2]);
        }
      }
    }
    return box;
  }

  void add(double x, double y, double z) {
    minX = x < minX ? x : minX;
    minY = y < minY ? y : minY;
    minZ = z < minZ ? z : minZ;
    maxX = x > maxX ? x : maxX;
    maxY = y > maxY ? y : maxY;
    maxZ = z > maxZ ? z : maxZ;
  }

  void add(Vec3 point) {
    add(point.x(), point.y(), point.z());
  }

  boolean isEmpty() {
    return minX > maxX || minY > maxY || minZ > maxZ;
  }

  Bounds bounds() {
    return isEmpty()
        ? Bounds.NONE
        : new Bounds(new Vec3(minX, minY, minZ), new Vec3(maxX, maxY, maxZ));
  }

  Vec3 middle() {
    return new Vec3((minX + maxX) / 2, (minY + maxY) / 2, (minZ + maxZ) / 2);
  }

  double longestSide() {
    return largest(bounds().size());
  }

  /** Returns the largest coordinate, of either sign. */
  double reach() {
    return Math.max(largest(bounds().min()), largest(bounds().max()));
  }

  private static double largest(Vec3 v) {
    return Math.max(Math.abs(v.x()), Math.max(Math.abs(v.y()), Math.abs(v.z())));
  }
}
