package dev.backlot.format;

import dev.backlot.format.pose.Affine;
import dev.backlot.format.pose.Piece;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model's triangles at rest, in the model's own units and axes, for rays and for a physics
 * engine. It has its own copy of them, so it outlives the model. Safe for any thread.
 */
public final class Collider {
  private final List<Solid> pieces = new ArrayList<>();

  private record Solid(int node, int material, Affine place, BoxTree tree) {}

  /**
   * Where a ray meets the model.
   *
   * @param distance in lengths of the ray's direction
   * @param normal of the triangle's front, of unit length
   * @param node an index into {@link Model#nodes()}
   * @param material an index into {@link Model#materials()}
   */
  public record Hit(double distance, Vec3 point, Vec3 normal, int node, int material) {}

  /** Takes the trees that are stored with a model, and builds those that are not. */
  public Collider(Model model) {
    Map<Primitive, BoxTree> trees = new HashMap<>();
    for (Piece piece : new PosedModel(model, Pose.REST).pieces()) {
      Primitive primitive = piece.primitive();
      if (primitive.topology() == Primitive.Topology.TRIANGLES) {
        BoxTree tree =
            piece.vertices() != null
                ? BoxTree.of(primitive, piece.positions()).detached()
                : trees.computeIfAbsent(primitive, rigid -> BoxTree.of(rigid).detached());
        pieces.add(new Solid(piece.part().node(), primitive.material(), piece.place(), tree));
      }
    }
  }

  private static Vec3 read(FloatBuffer floats, int at) {
    return new Vec3(floats.get(at), floats.get(at + 1), floats.get(at + 2));
  }

  private static void write(Vec3 point, FloatBuffer floats) {
    floats.put((float) point.x()).put((float) point.y()).put((float) point.z());
  }

  /** Returns the nearest triangle along a ray, whichever way it faces. */
  public Optional<Hit> cast(Vec3 origin, Vec3 direction) {
    return pieces.stream()
        .filter(piece -> piece.place.determinant() != 0)
        .flatMap(piece -> cast(piece, origin, direction).stream())
        .min(Comparator.comparingDouble(Hit::distance));
  }

  private static Optional<Hit> cast(Solid piece, Vec3 origin, Vec3 direction) {
    Affine place = piece.place;
    return piece
        .tree
        .cast(place.undo(origin.minus(place.origin())), place.undo(direction), BoxTree.Faces.BOTH)
        .map(
            hit -> {
              Vec3 a = piece.tree.corner(hit.triangle(), 0);
              Vec3 across =
                  place
                      .direction(piece.tree.corner(hit.triangle(), 1).minus(a))
                      .cross(place.direction(piece.tree.corner(hit.triangle(), 2).minus(a)));
              Vec3 normal =
                  across.times(Math.signum(place.determinant()) / Math.sqrt(across.dot(across)));
              return new Hit(
                  hit.distance(),
                  origin.plus(direction, hit.distance()),
                  normal,
                  piece.node,
                  piece.material);
            });
  }

  /** Returns a new array of three floats a vertex, with each instance in its place. */
  public float[] positions() {
    FloatBuffer all =
        FloatBuffer.allocate(
            Math.toIntExact(
                pieces.stream().mapToLong(piece -> piece.tree.positions().limit()).sum()));
    for (Solid piece : pieces) {
      FloatBuffer own = piece.tree.positions();
      for (int at = 0; at < own.limit(); at += 3) {
        write(piece.place.point(read(own, at)), all);
      }
    }
    return all.array();
  }

  /** Returns a new array of three indices into {@link #positions} a triangle, counter-clockwise. */
  public int[] indices() {
    IntBuffer all =
        IntBuffer.allocate(
            Math.toIntExact(pieces.stream().mapToLong(piece -> 3L * piece.tree.triangles()).sum()));
    int first = 0;
    for (Solid piece : pieces) {
      boolean mirrored = piece.place.determinant() < 0;
      for (int i = 0; i < 3 * piece.tree.triangles(); i++) {
        all.put(first + piece.tree.vertex(i / 3, mirrored ? 2 - i % 3 : i % 3));
      }
      first += piece.tree.positions().limit() / 3;
    }
    return all.array();
  }

  /** Returns the memory that it holds. */
  public long bytes() {
    return pieces.stream().map(Solid::tree).distinct().mapToLong(BoxTree::bytes).sum();
  }
}
