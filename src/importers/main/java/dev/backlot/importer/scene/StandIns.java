package dev.backlot.importer.scene;

import dev.backlot.format.Primitive.Topology;
import java.util.concurrent.CompletableFuture;

/**
 * How much of a heavy model is drawn while the camera moves or the rest is loading.
 *
 * @param triangleShare from 0 to 1
 * @param pointShare from 0 to 1, for line segments too
 */
record StandIns(double triangleShare, double pointShare) {
  private static final double HEAVY_TRIANGLES = 150_000;
  private static final double STAND_IN_TRIANGLES = 20_000;
  private static final double HEAVY_POINTS = 500_000;
  private static final double STAND_IN_POINTS = 100_000;
  private static final int FEWEST_TRIANGLES = 24;

  static final StandIns NONE = new StandIns(1, 1);

  static StandIns forModel(long triangles, long pointsAndLines) {
    return new StandIns(
        triangles > HEAVY_TRIANGLES ? STAND_IN_TRIANGLES / triangles : 1,
        pointsAndLines > HEAVY_POINTS ? STAND_IN_POINTS / pointsAndLines : 1);
  }

  boolean areNeeded() {
    return triangleShare < 1 || pointShare < 1;
  }

  /** Simplifies the primitive as it is now; a large one on another thread, while it is packed. */
  CompletableFuture<Geometry> simplifySoon(Geometry geometry) {
    Geometry copy = geometry.withIndices(geometry.indices);
    return areNeeded() && geometry.count(Topology.TRIANGLES) > HEAVY_TRIANGLES
        ? CompletableFuture.supplyAsync(() -> simplify(copy))
        : CompletableFuture.completedFuture(areNeeded() ? simplify(copy) : copy);
  }

  private Geometry simplify(Geometry geometry) {
    return geometry.withIndices(
        geometry.topology == Topology.TRIANGLES ? fewerTriangles(geometry) : sample(geometry));
  }

  private int[] fewerTriangles(Geometry geometry) {
    int triangles = geometry.count(Topology.TRIANGLES);
    // Thin or scattered parts vanish at first; they get more until something is left.
    for (long target = Math.max(FEWEST_TRIANGLES, Math.round(triangles * triangleShare));
        target < triangles;
        target *= 4) {
      int[] fewer = Meshopt.simplify(geometry, (int) target);
      if (fewer.length > 0) {
        return fewer;
      }
    }
    return geometry.indices;
  }

  private int[] sample(Geometry geometry) {
    int each = geometry.cornersEach();
    int[] kept = new int[each * (int) Math.ceil(geometry.count(geometry.topology) * pointShare)];
    for (int i = 0; i < kept.length; i += each) {
      int from = (int) ((long) i * geometry.count(geometry.topology) / kept.length);
      System.arraycopy(geometry.indices, from * each, kept, i, each);
    }
    return kept;
  }
}
