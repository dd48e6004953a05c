package dev.backlot.format;

/**
 * Measurements of a model at rest, with node transforms applied, in its source's units and axes.
 *
 * @param triangles drawn, each instance counted
 * @param vertices stored, after identical ones are merged
 * @param lines drawn as line segments
 * @param points drawn as points
 * @param up the axis that points up, by the source's format or its own word
 * @param metresPerUnit 0 if the source does not say
 */
public record ModelFacts(
    long triangles,
    long vertices,
    long lines,
    long points,
    Bounds bounds,
    double area,
    Up up,
    double metresPerUnit) {

  /**
   * Returns the metres in a unit, where one that the source does not state is taken for a metre.
   */
  public double unitInMetres() {
    return metresPerUnit > 0 ? metresPerUnit : 1;
  }

  /** An axis that may point up. */
  public enum Up {
    X,
    Y,
    Z
  }
}
