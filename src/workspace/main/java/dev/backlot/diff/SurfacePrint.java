package dev.backlot.diff;

import dev.backlot.format.Attribute;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Primitive;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Piece;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import org.joml.Vector3d;

/** What a model's faces are, whatever the order of its vertices, faces and parts. */
final class SurfacePrint {
  /** Normals that Backlot makes vary in their last digits with that order. */
  private static final double NORMAL_SLACK = 2e-3;

  /** By the name under which a change is reported. */
  final Map<String, Long> hashes = new TreeMap<>();

  /** A sum of the normals, each weighted by where it is. */
  private final Vector3d normals = new Vector3d();

  private final Model model;

  private final IntFunction<String> nodeNames;

  SurfacePrint(Model model, IntFunction<String> nodeNames) {
    this.model = model;
    this.nodeNames = nodeNames;
    for (Piece piece :
        new PosedModel(
                model,
                new Pose(
                    -1,
                    0,
                    Map.of(),
                    model.hiddenNodes().stream().boxed().collect(Collectors.toSet())))
            .pieces()) {
      add(piece);
    }
  }

  boolean hasNormalsOf(SurfacePrint other) {
    return normals.distance(other.normals) < NORMAL_SLACK;
  }

  private void add(Piece piece) {
    Primitive primitive = piece.primitive();
    long[] places = new long[primitive.vertexCount()];
    FloatBuffer positions = piece.positions();
    for (int vertex = 0; vertex < places.length; vertex++) {
      Vec3 point = piece.place().point(new Vec3(positions.get(), positions.get(), positions.get()));
      places[vertex] =
          Hash.mix(Hash.mix(Hash.mix(0, bits(point.x())), bits(point.y())), bits(point.z()));
    }
    long[] corners = cornerSums(primitive, places);
    hashes.merge("positions", weighted(corners, vertex -> 0), Long::sum);
    long material =
        Hash.text(0, model.materials().get(primitive.material()).name())
            + primitive.variants().entrySet().stream()
                .mapToLong(
                    use ->
                        Hash.text(
                            0, List.of(use.getKey(), model.materials().get(use.getValue()).name())))
                .sum();
    hashes.merge("materialUse", weighted(corners, vertex -> material), Long::sum);
    primitive.attributes().forEach((attribute, values) -> add(attribute, values, corners, piece));
    Mesh mesh = model.meshes().get(model.nodes().get(piece.part().node()).mesh());
    for (int target = 0; target < primitive.morphs().size(); target++) {
      MorphOffsets morph = primitive.morphs().get(target);
      ByteBuffer offsets = morph.positions();
      long name = Hash.text(0, mesh.morphs().get(target).name());
      long none = hash(ByteBuffer.allocate(12), 12, 0);
      long sum = 0;
      for (int i = 0; i < morph.count(); i++) {
        long offset = hash(offsets, 12, i);
        sum += offset == none ? 0 : corners[morph.vertex(i)] * (Hash.mix(name, offset) | 1);
      }
      hashes.merge("morphs", sum, Long::sum);
    }
  }

  /** Keeps 36 bits of the fraction: all that a float has, and most of a place on a map. */
  private static long bits(double value) {
    return (Double.doubleToLongBits(value + 0.0) + 0x8000) >> 16;
  }

  /** Tangents are left out, since Backlot makes them from the rest. */
  private void add(Attribute attribute, ByteBuffer values, long[] corners, Piece piece) {
    if (attribute.equals(Attribute.NORMAL)) {
      for (int vertex = 0; vertex < corners.length; vertex++) {
        double weight = corners[vertex] * 0x1p-39;
        normals.add(
            weight * values.getFloat(12 * vertex),
            weight * values.getFloat(12 * vertex + 4),
            weight * values.getFloat(12 * vertex + 8));
      }
    } else if (attribute.equals(Attribute.JOINTS)) {
      addInfluences(values, corners, piece);
    } else if (!Set.of(Attribute.POSITION, Attribute.TANGENT, Attribute.WEIGHTS)
        .contains(attribute)) {
      hashes.merge(
          attribute.isColours() ? "colours" : attribute.isUvs() ? "uvs" : "attributes",
          weighted(
              corners, vertex -> hash(values, attribute.bytes(), vertex) + attribute.hashCode()),
          Long::sum);
    }
  }

  /** A vertex follows bones by their names, in whatever order a skin lists them. */
  private void addInfluences(ByteBuffer joints, long[] corners, Piece piece) {
    int skin = model.nodes().get(piece.part().node()).skin();
    long[] bones =
        (skin < 0 ? List.<Integer>of() : model.skins().get(skin).joints())
            .stream().mapToLong(node -> Hash.text(0, nodeNames.apply(node))).toArray();
    float[] weights = piece.primitive().floats(Attribute.WEIGHTS);
    hashes.merge(
        "weights",
        weighted(
            corners,
            vertex -> {
              long sum = 0;
              for (int i = 4 * vertex; i < Math.min(weights.length, 4 * vertex + 4); i++) {
                int joint = joints.getChar(2 * i);
                sum +=
                    weights[i] == 0
                        ? 0
                        : Hash.mix(
                            joint < bones.length ? bones[joint] : joint,
                            Math.round(weights[i] * 1e5));
              }
              return sum;
            }),
        Long::sum);
  }

  /** Returns, for each vertex, the sum of a 40-bit hash of each corner that it is. */
  private static long[] cornerSums(Primitive primitive, long[] places) {
    long[] sums = new long[places.length];
    int[] indices = primitive.corners();
    int each = primitive.topology().corners();
    int[] face = new int[each];
    for (int first = 0; first < indices.length; first += each) {
      System.arraycopy(indices, first, face, 0, each);
      for (int i = 0; i < each; i++) {
        sums[face[i]] +=
            Hash.mix(
                    Hash.mix(places[face[i]], places[face[(i + 1) % each]]),
                    places[face[(i + 2) % each]])
                >> 23;
      }
    }
    return sums;
  }

  /** A sum of products does not care how corners are shared among vertices. */
  private static long weighted(long[] corners, IntToLongFunction value) {
    long sum = 0;
    for (int vertex = 0; vertex < corners.length; vertex++) {
      sum += corners[vertex] * (Hash.mix(1, value.applyAsLong(vertex)) | 1);
    }
    return sum;
  }

  private static long hash(ByteBuffer values, int size, int vertex) {
    long hash = 0;
    for (int at = size * vertex; at < size * (vertex + 1); at += 4) {
      int bits = values.getInt(at);
      hash = Hash.mix(hash, bits == Integer.MIN_VALUE ? 0 : bits);
    }
    return hash;
  }
}
