package dev.backlot.catalog.appearance;

import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Primitive;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Affine;
import dev.backlot.format.pose.Piece;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** What a model draws at rest, stood upright, in the middle of a box whose longest side is 1. */
final class RestSurface {
  /** Past so many vertices, only some of a crowd of instances are looked at. */
  private static final long MOST_VERTICES = 4_000_000;

  private static final int CROWD = 1000;

  final Vec3 size;
  private final ModelFacts facts;
  private final Affine toBox;
  private final List<Piece> pieces;

  interface Visitor {
    /** The corners are empty for lines and points. */
    void piece(Piece piece, float[] positions, int[] corners);
  }

  /** The model's box must have a size. */
  RestSurface(Model model) {
    facts = model.facts();
    Affine upright =
        Affine.of(
            new Transform.Trs(
                Vec3.ZERO,
                facts.up().rotation(),
                Vec3.ONE.times(1 / facts.bounds().size().largest())));
    toBox = upright.withOrigin(upright.direction(facts.bounds().middle()).times(-1));
    Vec3 diagonal = upright.direction(facts.bounds().size());
    size = new Vec3(Math.abs(diagonal.x()), Math.abs(diagonal.y()), Math.abs(diagonal.z()));
    List<Piece> all = new PosedModel(model, Pose.REST).pieces();
    long vertices = all.stream().mapToLong(piece -> piece.primitive().vertexCount()).sum();
    long step = Math.max(1, Math.min(all.size() / CROWD, vertices / MOST_VERTICES));
    pieces = IntStream.range(0, all.size()).filter(i -> i % step == 0).mapToObj(all::get).toList();
  }

  /** A model with no triangles is taken as its points. */
  boolean hasArea() {
    return facts.area() > 0;
  }

  long elements() {
    return hasArea() ? facts.triangles() : facts.vertices();
  }

  void forEach(Visitor visitor) {
    for (Piece piece : pieces) {
      Affine place = toBox.times(piece.place());
      float[] positions = new float[3 * piece.primitive().vertexCount()];
      FloatBuffer stored = piece.positions();
      for (int axis = 0; axis < 3; axis++) {
        double x = place.x().get(axis);
        double y = place.y().get(axis);
        double z = place.z().get(axis);
        double origin = place.origin().get(axis);
        for (int i = 0; i < positions.length; i += 3) {
          positions[i + axis] =
              (float) (x * stored.get(i) + y * stored.get(i + 1) + z * stored.get(i + 2) + origin);
        }
      }
      visitor.piece(
          piece,
          positions,
          piece.primitive().topology() == Primitive.Topology.TRIANGLES
              ? piece.primitive().corners()
              : new int[0]);
    }
  }

  /** Returns the normal of the triangle that starts at a corner, twice as long as its area. */
  static Vec3 normal(float[] p, int[] corners, int first) {
    int a = 3 * corners[first];
    int b = 3 * corners[first + 1];
    int c = 3 * corners[first + 2];
    return new Vec3(p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2])
        .cross(new Vec3(p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]));
  }
}
