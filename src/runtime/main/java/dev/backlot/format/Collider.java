package dev.backlot.format;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A model's triangles at rest, in the model's own units and axes, for rays and for a physics
 * engine. It has its own copy of them, so it outlives the model. Safe for any thread.
 */
public final class Collider {
  private final List<Piece> pieces = new ArrayList<>();

  private record Piece(int node, int material, Affine place, BoxTree tree) {}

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
    List<Affine> world = new ArrayList<>();
    for (Node node : model.nodes()) {
      world.add(
          (node.parent() < 0 ? Affine.IDENTITY : world.get(node.parent()))
              .times(Affine.of(node.transform())));
    }
    Map<Primitive, BoxTree> trees = new HashMap<>();
    for (int index = 0; index < world.size(); index++) {
      Node node = model.nodes().get(index);
      if (node.mesh() < 0) {
        continue;
      }
      Mesh mesh = model.meshes().get(node.mesh());
      for (Primitive primitive : mesh.primitives()) {
        if (primitive.topology() != Primitive.Topology.TRIANGLES) {
          continue;
        }
        boolean skinned = node.skin() >= 0 && primitive.attributes().containsKey(Attribute.JOINTS);
        BoxTree tree =
            skinned
                ? BoxTree.of(
                        primitive,
                        skin(
                            primitive,
                            morph(primitive, mesh),
                            model.skins().get(node.skin()),
                            world))
                    .detached()
                : trees.computeIfAbsent(
                    primitive, first -> rigid(primitive, mesh, model).detached());
        pieces.add(
            new Piece(
                index, primitive.material(), skinned ? Affine.IDENTITY : world.get(index), tree));
      }
    }
  }

  private static BoxTree rigid(Primitive primitive, Mesh mesh, Model model) {
    BoxTree stored = model.extras().trees().get(primitive);
    return mesh.morphs().stream().anyMatch(morph -> morph.weight() != 0)
        ? BoxTree.of(primitive, morph(primitive, mesh))
        : stored == null ? BoxTree.of(primitive) : stored;
  }

  private static FloatBuffer morph(Primitive primitive, Mesh mesh) {
    float[] positions = new float[3 * primitive.vertexCount()];
    primitive.positions().asFloatBuffer().get(positions);
    List<Map<Attribute, ByteBuffer>> targets = primitive.morphs();
    for (int target = 0; target < targets.size(); target++) {
      ByteBuffer offsets = targets.get(target).get(Attribute.POSITION);
      float weight = (float) mesh.morphs().get(target).weight();
      for (int i = 0; offsets != null && weight != 0 && i < positions.length; i++) {
        positions[i] += weight * offsets.getFloat(4 * i);
      }
    }
    return FloatBuffer.wrap(positions);
  }

  private static FloatBuffer skin(
      Primitive primitive, FloatBuffer positions, Skin skin, List<Affine> world) {
    FloatBuffer binds = skin.inverseBinds().asFloatBuffer();
    List<Affine> bones =
        IntStream.range(0, skin.joints().size())
            .mapToObj(i -> world.get(skin.joints().get(i)).times(Affine.of(binds, i)))
            .toList();
    ByteBuffer joints = Objects.requireNonNull(primitive.attributes().get(Attribute.JOINTS));
    ByteBuffer weights = Objects.requireNonNull(primitive.attributes().get(Attribute.WEIGHTS));
    for (int vertex = 0; vertex < primitive.vertexCount(); vertex++) {
      Vec3 bound = read(positions, 3 * vertex);
      Vec3 moved = Vec3.ZERO;
      for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
        moved = moved.plus(bones.get(joints.getChar(2 * i)).point(bound), weights.getFloat(4 * i));
      }
      write(moved, positions);
    }
    return positions.flip();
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

  private static Optional<Hit> cast(Piece piece, Vec3 origin, Vec3 direction) {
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
    for (Piece piece : pieces) {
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
    for (Piece piece : pieces) {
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
    return pieces.stream().map(Piece::tree).distinct().mapToLong(BoxTree::bytes).sum();
  }
}
