package dev.backlot.format;

import java.nio.ByteBuffer;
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
 * @param morphs for each of the mesh's morph targets, offsets of three floats a vertex for {@code
 *     POSITION} and {@code NORMAL}; either may be absent
 * @param bounds of the stored positions
 */
public record Primitive(
    Topology topology,
    int material,
    Map<Attribute, ByteBuffer> attributes,
    ByteBuffer indices,
    List<Map<Attribute, ByteBuffer>> morphs,
    Bounds bounds) {

  /** What the indices describe. Triangles are counter-clockwise seen from the front. */
  public enum Topology {
    POINTS,
    LINES,
    TRIANGLES
  }

  public Primitive {
    attributes = Map.copyOf(attributes);
    morphs = morphs.stream().map(Map::copyOf).toList();
    if (!attributes.containsKey(Attribute.POSITION)) {
      throw new IllegalArgumentException("A primitive needs positions.");
    }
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
  public List<Map<Attribute, ByteBuffer>> morphs() {
    return morphs.stream().map(Views::of).toList();
  }

  /** Returns the buffers themselves, by whose identity a file stores each only once. */
  Streams shared() {
    return new Streams(attributes, indices, morphs);
  }

  record Streams(
      Map<Attribute, ByteBuffer> attributes,
      ByteBuffer indices,
      List<Map<Attribute, ByteBuffer>> morphs) {}

  /** Returns the size of an index, 2 or 4, in a primitive with so many vertices. */
  public static int indexBytes(int vertexCount) {
    // Index 65535 is left free, because some graphics APIs reserve it to restart a strip.
    return vertexCount <= 0xFFFF ? 2 : 4;
  }

  /** Returns the size of one of this primitive's indices. */
  public int indexBytes() {
    return indexBytes(vertexCount());
  }

  /** Returns the {@code POSITION} stream. */
  public ByteBuffer positions() {
    return Objects.requireNonNull(attributes().get(Attribute.POSITION));
  }

  public int vertexCount() {
    return Objects.requireNonNull(attributes.get(Attribute.POSITION)).limit()
        / Attribute.POSITION.bytes();
  }

  public int indexCount() {
    return indices.limit() / indexBytes();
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
