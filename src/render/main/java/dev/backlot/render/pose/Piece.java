package dev.backlot.render.pose;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Primitive;
import dev.backlot.render.scene.Part;
import java.nio.FloatBuffer;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * One primitive of one node, in a pose.
 *
 * @param matrix from its vertices to the model's space
 * @param mirrored whether its front faces are clockwise
 * @param bounds of its vertices, before the matrix
 */
public record Piece(
    Part part,
    Primitive primitive,
    @Nullable PosedVertices vertices,
    Matrix4dc matrix,
    boolean mirrored,
    Bounds bounds) {

  /** Puts one of its {@link #positions} into the model's space, and returns that. */
  public Vector3d point(FloatBuffer positions, int vertex, Vector3d into) {
    return matrix.transformPosition(
        positions.get(3 * vertex),
        positions.get(3 * vertex + 1),
        positions.get(3 * vertex + 2),
        into);
  }

  public FloatBuffer positions() {
    return vertices == null
        ? PosedVertices.floats(primitive.positions())
        : FloatBuffer.wrap(vertices.values(Attribute.POSITION));
  }
}
