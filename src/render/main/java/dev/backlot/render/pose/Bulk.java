package dev.backlot.render.pose;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;

/** Finds the main body of what is drawn, for a model with a small part far from the rest. */
final class Bulk {
  private static final int SAMPLES_A_PIECE = 512;

  /** The share of the surface, at each end of each axis, that may lie outside the core. */
  private static final double OUTLYING = 0.1;

  /** What is this many times the core's size would leave the core a speck. */
  private static final double SPECK = 12;

  /** How far from the core, in its radii, the bulk may extend. */
  private static final double NEAR = 4;

  private record Sample(List<Vector3d> corners, double area) {
    double middle(int axis) {
      return (corners.get(0).get(axis) + corners.get(1).get(axis) + corners.get(2).get(axis)) / 3;
    }
  }

  private Bulk() {}

  /** Returns a box that holds the bulk and no far part, or nothing if no part is far. */
  static Optional<BoundingBox> of(Arrangement arrangement) {
    List<Sample> samples = new ArrayList<>();
    arrangement.pieces.forEach(placed -> sample(placed, samples));
    double area = samples.stream().mapToDouble(Sample::area).sum();
    double radius = arrangement.visible.radius();
    // A core that small could not have so much surface, unless it is folded many times over.
    if (area == 0 || area > radius * radius) {
      return Optional.empty();
    }
    List<Sample> inner = new ArrayList<>(samples);
    for (int axis = 0; axis < 3; axis++) {
      inner = trimmed(inner, axis);
    }
    BoundingBox core = new BoundingBox();
    inner.forEach(sample -> sample.corners.forEach(core::add));
    if (core.isEmpty() || radius < SPECK * core.radius()) {
      return Optional.empty();
    }
    Vector3d margin = new Vector3d(NEAR * core.radius());
    BoundingBox bulk =
        new BoundingBox().add(core.centre().sub(margin)).add(core.centre().add(margin));
    // What reaches from the core into the distance, such as a mast, is no part of its own.
    boolean joined =
        samples.stream()
            .anyMatch(sample -> sample.corners.stream().map(bulk::contains).distinct().count() > 1);
    return joined ? Optional.empty() : Optional.of(bulk);
  }

  private static void sample(Arrangement.Placed placed, List<Sample> samples) {
    Faces faces = new Faces(placed.piece().primitive());
    FloatBuffer points = placed.piece().positions();
    int step = Math.max(1, faces.count() / SAMPLES_A_PIECE);
    for (int face = 0; face < faces.count(); face += step) {
      Vector3d[] corners = new Vector3d[3];
      for (int i = 0; i < 3; i++) {
        int at = 3 * faces.vertex(face, i);
        corners[i] =
            placed
                .matrix()
                .transformPosition(
                    new Vector3d(points.get(at), points.get(at + 1), points.get(at + 2)));
      }
      double area =
          corners[1]
                  .sub(corners[0], new Vector3d())
                  .cross(corners[2].sub(corners[0], new Vector3d()))
                  .length()
              / 2;
      if (area > 0 && Double.isFinite(area)) {
        samples.add(new Sample(List.of(corners), step * area));
      }
    }
  }

  private static List<Sample> trimmed(List<Sample> samples, int axis) {
    samples.sort(Comparator.comparingDouble(sample -> sample.middle(axis)));
    double whole = samples.stream().mapToDouble(Sample::area).sum();
    List<Sample> kept = new ArrayList<>();
    double before = 0;
    for (Sample sample : samples) {
      if (before + sample.area > OUTLYING * whole && before < (1 - OUTLYING) * whole) {
        kept.add(sample);
      }
      before += sample.area;
    }
    return kept;
  }
}
