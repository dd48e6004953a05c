package dev.backlot.format.pose;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Primitive;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One primitive of one node, in a pose.
 *
 * @param vertices null if they are as stored
 * @param place from its vertices to the model's space
 * @param mirrored whether its front faces are clockwise
 * @param bounds of its vertices, before they are placed
 */
public record Piece(
    PartId part,
    Primitive primitive,
    @Nullable PosedVertices vertices,
    Affine place,
    boolean mirrored,
    Bounds bounds) {
  /** Returns its positions, before they are placed. */
  public FloatBuffer positions() {
    return vertices == null
        ? primitive.positions().asFloatBuffer()
        : FloatBuffer.wrap(vertices.values(Attribute.POSITION));
  }

  /**
   * Returns a copy of its positions in the model's space, measured from the origin of its place.
   */
  public float[] offsets() {
    return place.directions(
        vertices == null
            ? primitive.floats(Attribute.POSITION)
            : vertices.values(Attribute.POSITION));
  }
}
