package dev.backlot.importer.scene;

import dev.backlot.format.Bounds;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import java.util.List;

/** The point that a mesh's positions are measured from, so that floats hold them anywhere. */
public record Origin(Vec3 point) {
  /** A mesh this many times its own size from zero has lost a third of a float's digits. */
  private static final double FAR = 256;

  /** Chooses zero for an ordinary mesh, and the middle of one that is far away. */
  public static Origin of(List<double[]> positions) {
    Bounds box = around(positions);
    return new Origin(farthest(box) > FAR * box.size().largest() ? box.middle() : Vec3.ZERO);
  }

  /** Leaves out the positions that are not numbers. */
  static Bounds around(List<double[]> positions) {
    double[] least = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
    double[] most = {-Double.MAX_VALUE, -Double.MAX_VALUE, -Double.MAX_VALUE};
    for (double[] xyz : positions) {
      for (int at = 0; at < xyz.length; at += 3) {
        boolean placed = Double.isFinite(xyz[at] + xyz[at + 1] + xyz[at + 2]);
        for (int axis = 0; placed && axis < 3; axis++) {
          double value = xyz[at + axis];
          least[axis] = value < least[axis] ? value : least[axis];
          most[axis] = value > most[axis] ? value : most[axis];
        }
      }
    }
    return least[0] > most[0]
        ? Bounds.NONE
        : new Bounds(new Vec3(least[0], least[1], least[2]), new Vec3(most[0], most[1], most[2]));
  }

  /** Returns a box's largest coordinate, of either sign. */
  static double farthest(Bounds box) {
    return Math.max(box.min().largest(), box.max().largest());
  }

  /** Tells whether this is anywhere but zero. */
  public boolean isFar() {
    return point.x() != 0 || point.y() != 0 || point.z() != 0;
  }

  /** Returns positions as measured from here. */
  public float[] measure(double[] xyz) {
    float[] relative = new float[xyz.length];
    for (int i = 0; i < xyz.length; i += 3) {
      relative[i] = (float) (xyz[i] - point.x());
      relative[i + 1] = (float) (xyz[i + 1] - point.y());
      relative[i + 2] = (float) (xyz[i + 2] - point.z());
    }
    return relative;
  }

  /** Returns the transform that puts the mesh back in its place. */
  public Transform transform() {
    return new Transform.Trs(point, Transform.IDENTITY.rotation(), Vec3.ONE);
  }
}
