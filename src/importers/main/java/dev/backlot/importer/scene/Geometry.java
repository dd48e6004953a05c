package dev.backlot.importer.scene;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.source.Faults;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * One primitive while it is being made. Every attribute is held as floats, and points have indices
 * like the rest. Arrays may be shared with other primitives, so a step replaces them and never
 * writes into them.
 */
public final class Geometry {
  /** The smoothing group of a triangle that is shaded flat. */
  public static final int FLAT = 0;

  /** The smoothing group of a triangle that is smoothed with those that lie nearly in its plane. */
  public static final int CREASED = -1;

  public final Topology topology;
  public final int material;

  /** The place of its first face among its mesh's, by which Unity orders materials. */
  public int firstFace;

  final Map<Attribute, float[]> attributes = new TreeMap<>();
  final Map<String, Integer> variants = new TreeMap<>();
  List<Offsets> morphs = List.of();
  int[] points = {};
  int[] indices;
  int[] smoothing = {FLAT};
  byte[] innerEdges = {};

  public Geometry(Topology topology, int material, float[] positions, int[] indices) {
    this.topology = topology;
    this.material = material;
    this.indices = indices;
    attributes.put(Attribute.POSITION, positions);
  }

  /** Refuses indices that name a vertex which is not there. */
  public static void checkIndices(int[] indices, int vertexCount) throws CompileException {
    for (int index : indices) {
      checkIndex(index, vertexCount);
    }
  }

  public static void checkIndex(int index, int vertexCount) throws CompileException {
    if (index < 0 || index >= vertexCount) {
      throw Faults.damaged(
          "A face uses vertex "
              + Faults.count(index)
              + " of a mesh that has only "
              + Faults.count(vertexCount)
              + ".");
    }
  }

  /** Sets an attribute. A normal of no length is one that the source lacks. */
  public void put(Attribute attribute, float[] values) {
    attributes.put(attribute, values);
  }

  /** Says which faces its triangles were cut from. Takes {@link Polygon#innerEdges}. */
  public Geometry cutFrom(byte[] edges) {
    innerEdges = edges;
    return this;
  }

  /** Puts the triangles in another order, in which each still starts at the same corner. */
  void reorder(int[] ordered) {
    int[] first = new int[innerEdges.length == 0 ? 0 : vertexCount()];
    int[] next = new int[innerEdges.length];
    Arrays.fill(first, -1);
    for (int triangle = next.length - 1; triangle >= 0; triangle--) {
      next[triangle] = first[indices[3 * triangle]];
      first[indices[3 * triangle]] = triangle;
    }
    byte[] moved = new byte[next.length];
    for (int triangle = 0; triangle < moved.length; triangle++) {
      int at = 3 * triangle;
      int before = -1;
      int was = first[ordered[at]];
      while (indices[3 * was + 1] != ordered[at + 1] || indices[3 * was + 2] != ordered[at + 2]) {
        before = was;
        was = next[was];
      }
      moved[triangle] = innerEdges[was];
      // Taken off its list, so that the hub of a large fan is not searched again and again.
      if (before < 0) {
        first[ordered[at]] = next[was];
      } else {
        next[before] = next[was];
      }
    }
    innerEdges = moved;
    indices = ordered;
  }

  /** Gives it another material in one of the scene's variants. */
  public void inVariant(String variant, int otherMaterial) {
    variants.put(variant, otherMaterial);
  }

  /** Gives it its morph targets, and for each of its vertices the point of theirs that it is. */
  public void morph(List<Offsets> targets, int[] pointOfVertex) {
    morphs = targets;
    points = targets.isEmpty() ? new int[0] : pointOfVertex;
  }

  /**
   * Says how to make the normals that the source lacks.
   *
   * @param groups one for each triangle, or one for all: {@link #FLAT}, {@link #CREASED}, or any
   *     other number for triangles that are smoothed with each other
   */
  public void smooth(int... groups) {
    smoothing = groups;
  }

  int smoothingOf(int triangle) {
    return smoothing[smoothing.length == 1 ? 0 : triangle];
  }

  boolean has(Attribute attribute) {
    return attributes.containsKey(attribute);
  }

  float[] get(Attribute attribute) {
    return Objects.requireNonNull(attributes.get(attribute));
  }

  float[] positions() {
    return get(Attribute.POSITION);
  }

  public int vertexCount() {
    return positions().length / 3;
  }

  int cornersEach() {
    return topology.corners();
  }

  /** Returns how many of this kind it draws. */
  int count(Topology kind) {
    return topology == kind ? indices.length / cornersEach() : 0;
  }

  /** Returns the same vertices under other indices. */
  Geometry withIndices(int[] others) {
    Geometry copy = new Geometry(topology, material, positions(), others);
    copy.attributes.putAll(attributes);
    copy.morph(morphs, points);
    copy.variants.putAll(variants);
    return copy;
  }

  /** Returns the same faces with another material. */
  public Geometry with(int otherMaterial, boolean withColours) {
    Geometry copy = new Geometry(topology, otherMaterial, positions(), indices.clone());
    copy.attributes.putAll(attributes);
    copy.attributes.keySet().removeIf(attribute -> attribute.isColours() && !withColours);
    copy.morph(morphs, points);
    copy.smoothing = smoothing;
    copy.innerEdges = innerEdges;
    if (otherMaterial == material) {
      copy.variants.putAll(variants);
    }
    return copy;
  }

  public Geometry withoutVariants() {
    variants.clear();
    return this;
  }

  /** Returns some of its triangles, with another material. */
  Geometry only(int[] triangles, int otherMaterial) {
    Geometry copy =
        new Geometry(
            topology,
            otherMaterial,
            positions(),
            IntStream.range(0, 3 * triangles.length)
                .map(i -> indices[3 * triangles[i / 3] + i % 3])
                .toArray());
    copy.attributes.putAll(attributes);
    copy.morph(morphs, points);
    copy.variants.putAll(variants);
    copy.smoothing =
        smoothing.length == 1
            ? smoothing
            : IntStream.of(triangles).map(this::smoothingOf).toArray();
    copy.innerEdges = new byte[innerEdges.length == 0 ? 0 : triangles.length];
    for (int i = 0; i < copy.innerEdges.length; i++) {
      copy.innerEdges[i] = innerEdges[triangles[i]];
    }
    return copy;
  }

  /** Rebuilds the vertices, so that vertex {@code i} is what {@code sources[i]} was. */
  void gather(int[] sources) {
    attributes.replaceAll((attribute, values) -> gather(values, attribute.width(), sources));
    int[] before = points;
    points =
        morphs.isEmpty() ? points : Arrays.stream(sources).map(source -> before[source]).toArray();
  }

  /** Picks elements of so many floats each. */
  public static float[] gather(float[] values, int width, int[] sources) {
    float[] picked = new float[sources.length * width];
    int to = 0;
    for (int source : sources) {
      for (int from = source * width, end = from + width; from < end; from++) {
        picked[to++] = values[from];
      }
    }
    return picked;
  }
}
