package dev.backlot.format;

/** A vertex stream. Each has a tightly packed buffer of its own and one fixed layout. */
public enum Attribute {
  /** Three floats. */
  POSITION(12),
  /** Three floats, of unit length. */
  NORMAL(12),
  /** Four floats; the bitangent is {@code cross(normal, xyz) * w}, as in glTF. */
  TANGENT(16),
  /** Two floats; (0, 0) is the top left corner of the image. */
  UV0(8),
  /** The second set of texture coordinates. */
  UV1(8),
  /** Linear RGBA as four normalized unsigned shorts. */
  COLOUR(8),
  /** Four unsigned shorts that index {@link Skin#joints()}. */
  JOINTS(8),
  /** Four floats that sum to one. */
  WEIGHTS(16);

  private final int bytes;

  Attribute(int bytes) {
    this.bytes = bytes;
  }

  /** Returns the size of one vertex's value. */
  public int bytes() {
    return bytes;
  }
}
