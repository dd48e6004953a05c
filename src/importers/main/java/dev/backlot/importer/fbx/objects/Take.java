package dev.backlot.importer.fbx.objects;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * One animation: layers that change objects' properties.
 *
 * @param start in seconds, like {@code stop}
 */
public record Take(String name, double start, double stop, List<Layer> layers) {
  /** How a layer joins those below it, in the order of their numbers in a file. */
  enum Blend {
    ADD,
    REPLACE,
    MIX
  }

  /** One property of one object. */
  public record AnimatedProperty(FbxObject object, String property) {}

  /**
   * Up to three numbers, each a curve or a constant.
   *
   * @param curves by component
   */
  record Keyed(Vector3dc constants, Map<Integer, Curve> curves) {
    Vector3d at(double time) {
      return new Vector3d(at(0, time), at(1, time), at(2, time));
    }

    private double at(int axis, double time) {
      Curve curve = curves.get(axis);
      return curve == null ? constants.get(axis) : curve.at(time);
    }
  }

  /**
   * @param weight in per cent
   * @param composesRotations whether they join as turns, and not angle by angle
   * @param composesScales whether they multiply, and do not add
   */
  record Layer(
      Map<AnimatedProperty, Keyed> targets,
      Keyed weight,
      Blend blend,
      boolean composesRotations,
      boolean composesScales) {}

  /** Returns a property as this take has it, given what it is at rest. */
  public Motion motion(FbxObject object, String property, Vector3dc rest) {
    return new Motion(this, new AnimatedProperty(object, property), rest);
  }

  /** Returns the properties that it has keys for. */
  public Stream<AnimatedProperty> targets() {
    return layers.stream().flatMap(layer -> layer.targets().keySet().stream());
  }

  /** Returns the models whose scale it changes. */
  public Stream<FbxObject> scaled() {
    return targets()
        .filter(target -> target.property().equals(Placement.SCALING))
        .map(AnimatedProperty::object)
        .filter(model -> new Placement(model, this).scaling().moves());
  }
}
