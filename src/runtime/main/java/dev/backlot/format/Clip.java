package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An animation. Its channels follow the rules of glTF 2.0. */
public record Clip(String name, double seconds, List<Channel> channels) {
  public Clip {
    channels = List.copyOf(channels);
  }

  /**
   * The keys of one property of one node.
   *
   * @param times one float a key, in seconds, never falling
   * @param values for each key, 3 floats, 4 for a rotation, or one for each morph target. {@code
   *     CUBIC} has three of those a key: in-tangent, value, out-tangent.
   */
  public record Channel(
      int node,
      Property property,
      Interpolation interpolation,
      ByteBuffer times,
      ByteBuffer values) {
    /** Returns the value at a time. Before the first key and after the last, it is that key's. */
    public double[] valueAt(double seconds) {
      return new Keys(interpolation, times, values, property == Property.ROTATION).valueAt(seconds);
    }

    /** Returns the buffers themselves, by whose identity a file stores each only once. */
    List<ByteBuffer> shared() {
      return List.of(times, values);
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

  /** What a channel changes. */
  public enum Property {
    TRANSLATION,
    ROTATION,
    SCALE,
    WEIGHTS
  }

  /** How a channel moves between keys. */
  public enum Interpolation {
    STEP,
    LINEAR,
    CUBIC
  }
}
