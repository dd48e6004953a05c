package dev.backlot.importer.fbx.objects;

import java.util.List;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The axes that three angles turn about, the one that is applied first coming first. */
record EulerOrder(int first, int second, int third) {
  static final EulerOrder XYZ = new EulerOrder(0, 1, 2);

  /** In the order of their numbers in a file. */
  private static final List<EulerOrder> ALL =
      List.of(
          XYZ,
          new EulerOrder(0, 2, 1),
          new EulerOrder(1, 2, 0),
          new EulerOrder(1, 0, 2),
          new EulerOrder(2, 0, 1),
          new EulerOrder(2, 1, 0));

  static EulerOrder numbered(int number) {
    return number > 0 && number < ALL.size() ? ALL.get(number) : XYZ;
  }

  /** Takes degrees about X, Y and Z. */
  Quaterniond rotation(Vector3dc degrees) {
    return about(third, degrees).mul(about(second, degrees)).mul(about(first, degrees));
  }

  private static Quaterniond about(int axis, Vector3dc degrees) {
    double half = Math.toRadians(degrees.get(axis)) / 2;
    double sine = Math.sin(half);
    return new Quaterniond(
        axis == 0 ? sine : 0, axis == 1 ? sine : 0, axis == 2 ? sine : 0, Math.cos(half));
  }

  Vector3d angles(Quaterniond rotation) {
    Matrix3d m = new Matrix3d().rotation(rotation);
    double sign = second == (first + 1) % 3 ? 1 : -1;
    double across = Math.hypot(m.get(first, first), m.get(first, second));
    // Where the first and the third axis coincide, the first takes all of their turn.
    boolean locked = across < 1e-7;
    return new Vector3d()
        .setComponent(
            first,
            locked
                ? Math.atan2(-sign * m.get(third, second), m.get(second, second))
                : Math.atan2(sign * m.get(second, third), m.get(third, third)))
        .setComponent(second, Math.atan2(-sign * m.get(first, third), across))
        .setComponent(
            third, locked ? 0 : Math.atan2(sign * m.get(first, second), m.get(first, first)))
        .mul(180 / Math.PI);
  }
}
