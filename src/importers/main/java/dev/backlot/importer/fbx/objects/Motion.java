package dev.backlot.importer.fbx.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** One property through the layers of a take. */
public final class Motion {
  private final List<Step> steps = new ArrayList<>();
  private final Vector3dc rest;
  private final boolean scales;

  /** The lowest layer sets a value, whatever its weight and its way of blending. */
  private record Step(Take.Layer layer, Take.Keyed keyed, boolean lowest) {}

  Motion(Take take, Take.AnimatedProperty target, Vector3dc rest) {
    this.rest = rest;
    scales = target.property().equals(Placement.SCALING);
    for (int i = 0; i < take.layers().size(); i++) {
      Take.Layer layer = take.layers().get(i);
      Take.Keyed keyed = layer.targets().get(target);
      if (keyed != null) {
        steps.add(new Step(layer, keyed, i == 0));
      }
    }
  }

  /** Returns whether it is ever other than at rest. */
  public boolean moves() {
    for (Step step : steps) {
      for (int axis = 0; axis < 3; axis++) {
        Curve curve = step.keyed.curves().get(axis);
        if (!step.lowest
            || (curve == null
                ? Math.abs(step.keyed.constants().get(axis) - rest.get(axis)) > 1e-6
                : !curve.stays(rest.get(axis)))) {
          return true;
        }
      }
    }
    return false;
  }

  public Stream<Curve> curves() {
    return steps.stream()
        .flatMap(step -> Stream.of(step.keyed, step.layer.weight()))
        .flatMap(keyed -> keyed.curves().values().stream());
  }

  public Vector3d at(double time) {
    return at(time, null);
  }

  /** Takes the order of its angles, if it is a rotation. */
  Vector3d at(double time, @Nullable EulerOrder order) {
    Vector3d value = new Vector3d(rest);
    for (Step step : steps) {
      Vector3d own = step.keyed.at(time);
      Take.Layer layer = step.layer;
      if (step.lowest || layer.blend() == Take.Blend.REPLACE) {
        value = own;
        continue;
      }
      boolean adds = layer.blend() == Take.Blend.ADD;
      double weight = Math.max(0, Math.min(1, layer.weight().at(time).x / 100));
      if (order != null && layer.composesRotations()) {
        Quaterniond below = order.rotation(value);
        value =
            order.angles(
                adds
                    ? below.mul(new Quaterniond().slerp(order.rotation(own), weight))
                    : below.slerp(order.rotation(own), weight));
      } else if (scales && layer.composesScales()) {
        value = power(value, adds ? 1 : 1 - weight).mul(power(own, weight));
      } else {
        value.mul(adds ? 1 : 1 - weight).fma(weight, own);
      }
    }
    return value;
  }

  private static Vector3d power(Vector3d v, double exponent) {
    DoubleUnaryOperator raise =
        x -> exponent == 0 ? 1 : Math.copySign(Math.pow(Math.abs(x), exponent), x);
    return new Vector3d(
        raise.applyAsDouble(v.x), raise.applyAsDouble(v.y), raise.applyAsDouble(v.z));
  }
}
