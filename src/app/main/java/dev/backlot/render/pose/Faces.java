package dev.backlot.render.pose;

import dev.backlot.format.Primitive;
import java.nio.ByteBuffer;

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
}
