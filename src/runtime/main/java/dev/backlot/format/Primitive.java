package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One draw call.
 *
 * @param material an index into {@link Model#materials()}
 * @param attributes always holds {@code POSITION}. Triangles with no {@code NORMAL} are shaded
 *     flat.
 * @param indices unsigned, of {@link #indexBytes()} each; empty for points
 * @param morphs one for each of the mesh's morph targets
 * @param bounds of the stored positions
 * @param variants its material in each of {@link Model#variants()} that gives it another
 * @param innerEdges empty, or a byte for each triangle. Bit 0, 1 or 2 is set if the edge that
 *     starts at that corner lies inside the source's face.
 * @param tree empty, or its stored {@link BoxTree}
 */
public record Primitive(
    Topology topology,
    int material,
    Map<Attribute, ByteBuffer> attributes,
    ByteBuffer indices,
    List<MorphOffsets> morphs,
    Bounds bounds,
    Map<String, Integer> variants,
    ByteBuffer innerEdges,
    ByteBuffer tree) {
  /** What the indices describe. Triangles are counter-clockwise seen from the front. */
  public enum Topology {
    POINTS,
    LINES,
    TRIANGLES;

    /** Returns how many vertices one point, line or triangle has. */
    public int corners() {
      return switch (this) {
        case POINTS -> 1;
        case LINES -> 2;
        case TRIANGLES -> 3;
      };
    }
  }

  public Primitive {
    attributes = Map.copyOf(attributes);
    morphs = List.copyOf(morphs);
    variants = Map.copyOf(variants);
    if (!attributes.containsKey(Attribute.POSITION)) {
      throw new IllegalArgumentException("A primitive needs positions.");
    }
  }

  /** Makes one with no morph targets or variants, and measures it. */
  public Primitive(
      Topology topology, int material, Map<Attribute, ByteBuffer> attributes, ByteBuffer indices) {
    this(
        topology,
        material,
        attributes,
        indices,
        List.of(),
        Bounds.around(
            Views.floats(attributes.getOrDefault(Attribute.POSITION, ByteBuffer.allocate(0)))),
        Map.of(),
        ByteBuffer.allocate(0),
        ByteBuffer.allocate(0));
  }

  public Primitive withMaterials(int own, Map<String, Integer> inVariants) {
    return new Primitive(
        topology, own, attributes, indices, morphs, bounds, inVariants, innerEdges, tree);
  }

  /** Returns this with its {@link BoxTree} built and stored, if it has triangles. */
  public Primitive withTree() {
    return topology != Topology.TRIANGLES
        ? this
        : new Primitive(
            topology,
            material,
            attributes,
            indices,
            morphs,
            bounds,
            variants,
            innerEdges,
            BoxTree.of(this).data());
  }

  @Override
  public Map<Attribute, ByteBuffer> attributes() {
    return Views.of(attributes);
  }

  @Override
  public ByteBuffer indices() {
    return Views.of(indices);
  }

  @Override
  public ByteBuffer innerEdges() {
    return Views.of(innerEdges);
  }

  @Override
  public ByteBuffer tree() {
    return Views.of(tree);
  }

  public boolean has(Attribute attribute) {
    return attributes.containsKey(attribute);
  }

  /** Returns one of its streams, which it must have. */
  public ByteBuffer stream(Attribute attribute) {
    return Views.of(Objects.requireNonNull(attributes.get(attribute)));
  }

  /** Returns a copy of a stream of floats; empty if it lacks that. */
  public float[] floats(Attribute attribute) {
    return has(attribute) ? Views.floats(stream(attribute)) : new float[0];
  }

  /** Returns the {@code POSITION} stream. */
  public ByteBuffer positions() {
    return stream(Attribute.POSITION);
  }

  /** Returns the size of an index, 2 or 4, in a primitive with so many vertices. */
  public static int indexBytes(
      int vertexCount) { // Index 65535 is left free, because some graphics APIs reserve it to
    // restart a strip.
    return vertexCount <= 0xFFFF ? 2 : 4;
  }

  /** Returns the size of one of this primitive's indices. */
  public int indexBytes() {
    return indexBytes(vertexCount());
  }

  public int vertexCount() {
    return Objects.requireNonNull(attributes.get(Attribute.POSITION)).limit() / 12;
  }

  public int indexCount() {
    return indices.limit() / indexBytes();
  }

  /** Returns how many points, lines or triangles it draws, if it is of that kind. */
  public int count(Topology kind) {
    return topology != kind
        ? 0
        : kind == Topology.POINTS ? vertexCount() : indexCount() / kind.corners();
  }

  /** Returns a copy of the indices. Points get 0, 1, 2 and so on. */
  public int[] corners() {
    int[] corners = new int[count(topology) * topology.corners()];
    if (topology == Topology.POINTS) {
      Arrays.setAll(corners, i -> i);
    } else if (indexBytes() == 4) {
      indices().asIntBuffer().get(0, corners);
    } else {
      for (int i = 0; i < corners.length; i++) {
        corners[i] = indices.getChar(2 * i);
      }
    }
    return corners;
  }

  /**
   * It is equal only to itself: comparing buffers would be slow, and unsafe once they are freed.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
