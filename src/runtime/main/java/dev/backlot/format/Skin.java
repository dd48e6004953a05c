package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A skeleton.
 *
 * @param joints indices into {@link Model#nodes()}
 * @param inverseBinds sixteen floats a joint, column by column: from the mesh to the joint
 */
public record Skin(List<Integer> joints, ByteBuffer inverseBinds) {
  public Skin {
    joints = List.copyOf(joints);
  }
}
