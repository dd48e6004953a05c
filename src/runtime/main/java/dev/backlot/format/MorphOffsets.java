package dev.backlot.format;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * How one morph target moves one primitive.
 *
 * @param vertices the index of each vertex that it moves, as rising 32-bit integers; empty if it
 *     has offsets for all, or for none
 * @param positions three floats for each of those
 * @param normals likewise, or empty
 */
public record MorphOffsets(ByteBuffer vertices, ByteBuffer positions, ByteBuffer normals) {
  /** Returns how many vertices it has offsets for. */
  public int count() {
    return positions.limit() / 12;
  }

  /** Returns the vertex that its Nth offsets are for. */
  public int vertex(int index) {
    return vertices.limit() == 0 ? index : vertices.getInt(4 * index);
  }

  @Override
  public ByteBuffer vertices() {
    return Views.of(vertices);
  }

  @Override
  public ByteBuffer positions() {
    return Views.of(positions);
  }

  @Override
  public ByteBuffer normals() {
    return Views.of(normals);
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
