package dev.backlot.format;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The keys of something that a clip changes and that a {@link Clip.Channel} cannot name, as {@code
 * KHR_animation_pointer} defines them.
 *
 * @param clip an index into {@link Model#clips()}
 * @param index of the node or the material
 * @param property the rest of its pointer in glTF, such as "emissiveFactor"
 */
public record Track(
    int clip,
    Subject subject,
    int index,
    String property,
    Clip.Interpolation interpolation,
    ByteBuffer times,
    ByteBuffer values) {
  /** The property that is 0 while a node is hidden. */
  public static final String VISIBLE = "extensions/KHR_node_visibility/visible";

  /** The property for the morph weights of a node that is hidden at rest. */
  public static final String WEIGHTS = "weights";

  /** What has the property. */
  public enum Subject {
    NODE,
    MATERIAL
  }

  /** Returns the value at a time. Before the first key and after the last, it is that key's. */
  public double[] valueAt(double seconds) {
    return new Keys(interpolation, times, values, false).valueAt(seconds);
  }

  @Override
  public ByteBuffer times() {
    return Views.of(times);
  }

  @Override
  public ByteBuffer values() {
    return Views.of(values);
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
