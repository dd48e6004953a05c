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

  /** Returns the way from the model's own space to one in metres with Y up. */
  public Transform.Trs upright() {
    return new Transform.Trs(Vec3.ZERO, up.rotation(), Vec3.ONE.times(unitInMetres()));
  }

  /** A direction that may be up. */
  public enum Up {
    X,
    Y,
    Z,
    MINUS_X,
    MINUS_Y,
    MINUS_Z;

    public Up opposite() {
      return switch (this) {
        case X -> MINUS_X;
        case Y -> MINUS_Y;
        case Z -> MINUS_Z;
        case MINUS_X -> X;
        case MINUS_Y -> Y;
        case MINUS_Z -> Z;
      };
    }

    /** Returns the quaternion that turns it to +Y. */
    public Vec4 rotation() {
      double half = Math.sqrt(0.5);
      return switch (this) {
        case X -> new Vec4(0, 0, half, half);
        case Y -> new Vec4(0, 0, 0, 1);
        case Z -> new Vec4(-half, 0, 0, half);
        case MINUS_X -> new Vec4(half, -half, 0, 0);
        case MINUS_Y -> new Vec4(1, 0, 0, 0);
        case MINUS_Z -> new Vec4(half, 0, 0, half);
      };
    }

    /** Returns "Y", "-Z" and so on. */
    @Override
    public String toString() {
      return name().replace("MINUS_", "-");
    }
  }
}
