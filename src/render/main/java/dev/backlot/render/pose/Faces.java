package dev.backlot.render.pose;

import dev.backlot.format.Primitive;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads a primitive's triangles. Lines and points have none. */
public final class Faces {
  private final ByteBuffer indices;
  private final boolean small;
  private final int count;

  public Faces(Primitive primitive) {
    indices = primitive.indices();
    small = primitive.indexBytes() == 2;
    count = primitive.topology() == Primitive.Topology.TRIANGLES ? primitive.indexCount() / 3 : 0;
  }

  public int count() {
    return count;
  }

  public int vertex(int triangle, int corner) {
    int at = 3 * triangle + corner;
    return small ? indices.getChar(2 * at) : indices.getInt(4 * at);
  }

  /**
   * Returns the two ends of each edge, but for those inside a face. Most that two triangles share
   * come once.
   */
  public int[] edges(ByteBuffer inner, int vertexCount) {
    int[] ends = new int[6 * count];
    int length = 0;
    // For each vertex, the latest few higher ones that it has been joined to, plus one.
    int[] joined = new int[4 * vertexCount];
    for (int at = 0; at < 3 * count; at++) {
      int one = vertex(at / 3, at % 3);
      int other = vertex(at / 3, (at + 1) % 3);
      int slot = 4 * Math.min(one, other);
      int high = Math.max(one, other) + 1;
      boolean seen =
          joined[slot] == high
              || joined[slot + 1] == high
              || joined[slot + 2] == high
              || joined[slot + 3] == high;
      if (!seen && (at / 3 >= inner.limit() || (inner.get(at / 3) >> (at % 3) & 1) == 0)) {
        System.arraycopy(joined, slot, joined, slot + 1, 3);
        joined[slot] = high;
        ends[length++] = one;
        ends[length++] = other;
      }
    }
    return Arrays.copyOf(ends, length);
  }
}
