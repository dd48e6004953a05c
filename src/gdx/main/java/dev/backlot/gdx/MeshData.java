package dev.backlot.gdx;

import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.math.collision.BoundingBox;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A mesh that is ready for upload.
 *
 * @param bones the skin's index of each joint that it follows
 */
record MeshData(
    VertexAttributes attributes,
    ByteBuffer vertices,
    ByteBuffer indices,
    List<Integer> bones,
    BoundingBox box) {}
