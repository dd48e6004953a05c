package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An animation. Its channels follow the rules of glTF 2.0.
 *
 * @param metadata see {@link Model#metadata}
 */
public record Clip(
    String name, double seconds, List<Channel> channels, Map<String, String> metadata) {
  public Clip {
    channels = List.copyOf(channels);
    metadata = Map.copyOf(metadata);
  }

  public Clip(String name, double seconds, List<Channel> channels) {
    this(name, seconds, channels, Map.of());
  }

  public Clip with(List<Channel> others) {
    return new Clip(name, seconds, others, metadata);
  }

  /**
   * The keys of one property of one node or material.
   *
   * @param target the index of the node, or for {@code MATERIAL} of the material
   * @param pointer for {@code MATERIAL}, the property's path in glTF, such as "emissiveFactor";
   *     else empty
   * @param times one float a key, in seconds, never falling
   * @param values for each key, as many floats as the property has. {@code CUBIC} has three of
   *     those a key: in-tangent, value, out-tangent.
   */
  public record Channel(
      int target,
      Property property,
      String pointer,
      Interpolation interpolation,
      ByteBuffer times,
      ByteBuffer values) {
    /** Returns the value at a time. Before the first key and after the last, it is that key's. */
    public double[] valueAt(double seconds) {
      return new Keys(interpolation, times, values, property == Property.ROTATION).valueAt(seconds);
    }

    /** Returns how many floats one value has. */
    public int width() {
      return values.limit() / times.limit() / (interpolation == Interpolation.CUBIC ? 3 : 1);
    }

    /** Returns the same keys for another node or material. */
    public Channel on(int other) {
      return new Channel(other, property, pointer, interpolation, times, values);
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
    /** One for each morph target of the node's mesh. */
    WEIGHTS,
    /** 0 while the node is hidden. */
    VISIBLE,
    /** One of {@link MaterialPointers}. */
    MATERIAL;

    /** Returns whether it is a part of a node's transform. */
    public boolean moves() {
      return this == TRANSLATION || this == ROTATION || this == SCALE;
    }
  }

  /** How a channel moves between keys. */
  public enum Interpolation {
    STEP,
    LINEAR,
    CUBIC
  }
}
