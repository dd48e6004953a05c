package dev.backlot.importer.scene;

import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import java.util.List;

/** The point that a mesh's positions are measured from, so that floats hold them anywhere. */
public record Origin(Vec3 point) {
  /** A mesh this many times its own size from zero has lost a third of a float's digits. */
  private static final double FAR = 256;

  /** Chooses zero for an ordinary mesh, and the middle of one that is far away. */
  public static Origin of(List<double[]> positions) {
    BoundsBuilder box = BoundsBuilder.around(positions);
    return new Origin(box.reach() > FAR * box.longestSide() ? box.middle() : Vec3.ZERO);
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
