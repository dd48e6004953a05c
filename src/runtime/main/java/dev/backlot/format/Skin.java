package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  @Override
  public ByteBuffer inverseBinds() {
    return Views.of(inverseBinds);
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
