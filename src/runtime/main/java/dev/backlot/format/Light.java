package dev.backlot.format;

/**
 * A light, as {@code KHR_lights_punctual} defines it. It shines along its node's -Z.
 *
 * @param intensity in lux for a directional light, and else in candela
 * @param range 0 for no limit
 * @param innerAngle from a spot's axis to where it starts to fade, in radians
 */
public record Light(
    String name,
    int node,
    Kind kind,
    Vec3 colour,
    double intensity,
    double range,
    double innerAngle,
    double outerAngle) {
  /** How its rays spread. */
  public enum Kind {
    DIRECTIONAL,
    POINT,
    SPOT
  }
}
