package dev.backlot.format;

import org.jspecify.annotations.Nullable;

/**
 * A vertex stream. Each has a tightly packed buffer of its own, of floats unless it says otherwise.
 *
 * @param name one of those here, with a higher number for a further set, or a source's own, which
 *     starts with an underscore
 * @param width how many numbers a vertex has, from 1 to 4
 */
public record Attribute(String name, int width) implements Comparable<Attribute> {
  public static final Attribute POSITION = new Attribute("POSITION", 3);

  /** Of unit length. */
  public static final Attribute NORMAL = new Attribute("NORMAL", 3);

  /** The bitangent is {@code cross(normal, xyz) * w}, as in glTF. */
  public static final Attribute TANGENT = new Attribute("TANGENT", 4);

  /** (0, 0) is the top left corner of the image. */
  public static final Attribute UV0 = uvs(0);

  public static final Attribute UV1 = uvs(1);

  /** Linear RGBA as normalized unsigned shorts, which multiplies the base colour. */
  public static final Attribute COLOUR = colours(0);

  /** Unsigned shorts that index {@link Skin#joints()}. */
  public static final Attribute JOINTS = new Attribute("JOINTS", 4);

  /** They sum to one. */
  public static final Attribute WEIGHTS = new Attribute("WEIGHTS", 4);

  /** How much a vertex is skinned by dual quaternions, from 0 to 1. The rest is linear. */
  public static final Attribute DUAL_QUATERNION = new Attribute("DUAL_QUATERNION", 1);

  public Attribute {
    if (width < 1 || width > 4) {
      throw new IllegalArgumentException("An attribute has from 1 to 4 numbers.");
    }
  }

  /** Returns a set of texture coordinates, from 0. */
  public static Attribute uvs(int set) {
    return new Attribute("UV" + set, 2);
  }

  /** Returns a set of colours, from 0. Only the first is drawn. */
  public static Attribute colours(int set) {
    return new Attribute(set == 0 ? "COLOUR" : "COLOUR" + set, 4);
  }

  public boolean isUvs() {
    return name.startsWith("UV");
  }

  public boolean isColours() {
    return name.startsWith("COLOUR");
  }

  /** Returns the size of one vertex's value. */
  public int bytes() {
    return width * (isColours() || equals(JOINTS) ? Short.BYTES : Float.BYTES);
  }

  /** Puts shorter names first, so that sets are in the order of their numbers. */
  @Override
  public int compareTo(Attribute other) {
    return name.length() != other.name.length()
        ? name.length() - other.name.length()
        : name.compareTo(other.name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attribute that && name.equals(that.name) && width == that.width;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
