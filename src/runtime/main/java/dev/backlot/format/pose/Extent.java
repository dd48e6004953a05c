package dev.backlot.format.pose;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Primitive;
import dev.backlot.format.Vec3;
import java.util.HashMap;
import java.util.Map;

/**
 * Where a posed model is, exactly, in its own space.
 *
 * @param bounds of what is drawn; of its nodes, if nothing is
 * @param centre of its surface, weighted by area; of its box, if it has none
 */
public record Extent(Bounds bounds, double area, Vec3 centre) {
  public static Extent of(PosedModel posed) {
    Map<Primitive, Extent> stored = new HashMap<>();
    Bounds box = null;
    double area = 0;
    Vec3 moment = Vec3.ZERO;
    for (Piece piece : posed.pieces()) {
      Extent own = of(piece, stored);
      box = box == null ? own.bounds : box.with(own.bounds);
      area += own.area;
      moment = moment.plus(own.centre, own.area);
    }
    for (int node = 0; posed.pieces().isEmpty() && node < posed.model().nodes().size(); node++) {
      Bounds point = new Bounds(posed.world(node).origin(), posed.world(node).origin());
      box = box == null ? point : box.with(point);
    }
    box = box == null ? Bounds.NONE : box;
    return new Extent(box, area, area > 0 ? moment.times(1 / area) : box.middle());
  }

  /** Instances are measured once, unless their places stretch or turn them. */
  private static Extent of(Piece piece, Map<Primitive, Extent> stored) {
    Affine place = piece.place();
    double scale = squaredScale(place);
    if (piece.vertices() != null || scale < 0) {
      float[] offsets = piece.offsets();
      Extent own = measure(offsets, Bounds.around(offsets), piece.primitive());
      return new Extent(
          shifted(own.bounds, place.origin()), own.area, own.centre.plus(place.origin(), 1));
    }
    Extent own =
        stored.computeIfAbsent(
            piece.primitive(),
            primitive ->
                measure(primitive.floats(Attribute.POSITION), primitive.bounds(), primitive));
    Vec3 one = place.point(own.bounds.min());
    Vec3 other = place.point(own.bounds.max());
    return new Extent(
        keepsAxes(place)
            ? new Bounds(one, one).with(new Bounds(other, other))
            : shifted(Bounds.around(piece.offsets()), place.origin()),
        scale * own.area,
        place.point(own.centre));
  }

  private static Bounds shifted(Bounds box, Vec3 by) {
    return new Bounds(box.min().plus(by, 1), box.max().plus(by, 1));
  }

  private static Extent measure(float[] p, Bounds box, Primitive primitive) {
    int[] corners =
        primitive.topology() == Primitive.Topology.TRIANGLES ? primitive.corners() : new int[0];
    double[] sums = new double[4];
    for (int i = 0; i < corners.length; i += 3) {
      add(p, 3 * corners[i], 3 * corners[i + 1], 3 * corners[i + 2], sums);
    }
    return new Extent(
        box,
        sums[3],
        sums[3] > 0 ? new Vec3(sums[0], sums[1], sums[2]).times(1 / (3 * sums[3])) : box.middle());
  }

  private static void add(float[] p, int a, int b, int c, double[] sums) {
    double ux = (double) p[b] - p[a];
    double uy = (double) p[b + 1] - p[a + 1];
    double uz = (double) p[b + 2] - p[a + 2];
    double vx = (double) p[c] - p[a];
    double vy = (double) p[c + 1] - p[a + 1];
    double vz = (double) p[c + 2] - p[a + 2];
    double x = uy * vz - uz * vy;
    double y = uz * vx - ux * vz;
    double z = ux * vy - uy * vx;
    double area = Math.sqrt(x * x + y * y + z * z) / 2;
    sums[0] += area * (3.0 * p[a] + ux + vx);
    sums[1] += area * (3.0 * p[a + 1] + uy + vy);
    sums[2] += area * (3.0 * p[a + 2] + uz + vz);
    sums[3] += area;
  }

  private static boolean keepsAxes(Affine m) {
    return m.x().y() == 0
        && m.x().z() == 0
        && m.y().x() == 0
        && m.y().z() == 0
        && m.z().x() == 0
        && m.z().y() == 0;
  }

  /** Returns by how much a matrix multiplies every area, or -1 if it stretches or shears. */
  private static double squaredScale(Affine m) {
    double scale = m.x().dot(m.x());
    double unevenness =
        Math.abs(m.y().dot(m.y()) - scale)
            + Math.abs(m.z().dot(m.z()) - scale)
            + Math.abs(m.x().dot(m.y()))
            + Math.abs(m.y().dot(m.z()))
            + Math.abs(m.z().dot(m.x()));
    return unevenness <= 1e-5 * scale ? scale : -1;
  }
}
