package dev.backlot.review.changes;

import dev.backlot.format.Attribute;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.render.pose.Piece;
import dev.backlot.render.pose.Poses;
import dev.backlot.render.scene.Pose;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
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

  SurfacePrint(Model model) {
    this.model = model;
    for (Piece piece :
        new Poses(model).at(new Pose(-1, 0, Map.of(), model.extras().hidden()), false).pieces()) {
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
    Vector3d point = new Vector3d();
    for (int vertex = 0; vertex < places.length; vertex++) {
      piece.point(positions, vertex, point);
      places[vertex] = Hash.mix(Hash.mix(Hash.mix(0, bits(point.x)), bits(point.y)), bits(point.z));
    }
    long[] corners = cornerSums(primitive, places);
    hashes.merge("positions", weighted(corners, vertex -> 0), Long::sum);
    long material = Hash.text(0, model.materials().get(primitive.material()).name());
    hashes.merge("materialUse", weighted(corners, vertex -> material), Long::sum);
    primitive.attributes().forEach((attribute, values) -> add(attribute, values, corners, piece));
    for (Map<Attribute, ByteBuffer> morph : primitive.morphs()) {
      ByteBuffer offsets = morph.get(Attribute.POSITION);
      if (offsets != null) {
        hashes.merge("morphs", weighted(corners, vertex -> hash(offsets, 12, vertex)), Long::sum);
      }
    }
  }

  /** Keeps 36 bits of the fraction: all that a float has, and most of a place on a map. */
  private static long bits(double value) {
    return (Double.doubleToLongBits(value + 0.0) + 0x8000) >> 16;
  }

  private void add(Attribute attribute, ByteBuffer values, long[] corners, Piece piece) {
    switch (attribute) {
      case UV0, UV1, COLOUR ->
          hashes.merge(
              attribute == Attribute.COLOUR ? "colours" : "uvs",
              weighted(
                  corners,
                  vertex -> hash(values, attribute.bytes(), vertex) + attribute.name().hashCode()),
              Long::sum);
      case WEIGHTS -> {
        ByteBuffer joints =
            Objects.requireNonNullElse(
                piece.primitive().attributes().get(Attribute.JOINTS), values);
        hashes.merge(
            "weights",
            weighted(
                corners, vertex -> Hash.mix(hash(values, 16, vertex), hash(joints, 8, vertex))),
            Long::sum);
      }
      case NORMAL -> {
        for (int vertex = 0; vertex < corners.length; vertex++) {

          double weight = corners[vertex] * 0x1p-39;
          normals.add(
              weight * values.getFloat(12 * vertex),
              weight * values.getFloat(12 * vertex + 4),
              weight * values.getFloat(12 * vertex + 8));
        }
      }
      default -> {}
    }
  }

  /** Returns, for each vertex, the sum of a 40-bit hash of each corner that it is. */
  private static long[] cornerSums(Primitive primitive, long[] places) {
    long[] sums = new long[places.length];
    ByteBuffer indices = primitive.indices();
    int each = primitive.topology() == Primitive.Topology.LINES ? 2 : 3;
    boolean small = primitive.indexBytes() == 2;
    int[] face = new int[each];
    for (int first = 0; first < primitive.indexCount(); first += each) {
      for (int i = 0; i < each; i++) {
        face[i] = small ? indices.getChar(2 * (first + i)) : indices.getInt(4 * (first + i));
      }
      for (int i = 0; i < each; i++) {
        sums[face[i]] +=
            Hash.mix(
                    Hash.mix(places[face[i]], places[face[(i + 1) % each]]),
                    places[face[(i + 2) % each]])
                >> 23;
      }
    }
    if (primitive.topology() == Primitive.Topology.POINTS) {
      Arrays.setAll(sums, vertex -> places[vertex] >> 23);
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
