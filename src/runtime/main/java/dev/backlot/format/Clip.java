package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.List;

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
      ByteBuffer values) {}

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
