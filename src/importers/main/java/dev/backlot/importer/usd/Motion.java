package dev.backlot.importer.usd;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Clip;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.scene.Baking;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Transforms;
import dev.backlot.importer.usd.stage.Property;
import dev.backlot.importer.usd.stage.Stage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;

/** Follows values through the stage's time, and gives a branch its rest pose and its keys. */
final class Motion {
  /** In time codes. */
  final double start;

  final double codesPerSecond;
  private final double end;
  private final SceneBuilder scene;

  Motion(SceneBuilder scene, Stage stage) {
    this.scene = scene;
    start = stage.start;
    end = stage.end;
    codesPerSecond = stage.rootLayer.codesPerSecond();
  }

  /** Returns the stage's start and end, and the samples between; nothing if no property changes. */
  double[] times(List<Property> properties) {
    if (end <= start || properties.stream().noneMatch(Property::changes)) {
      return new double[0];
    }
    return DoubleStream.concat(
            DoubleStream.of(start, end),
            properties.stream()
                .flatMapToDouble(Property::times)
                .filter(time -> time > start && time < end))
        .sorted()
        .distinct()
        .toArray();
  }

  private Baking bake(
      double[] times, List<Baking.ValueRange> parts, DoubleFunction<double[]> source) {
    return new Baking(
        Arrays.stream(times).map(time -> (time - start) / codesPerSecond).toArray(),
        parts,
        seconds -> source.apply(start + seconds * codesPerSecond));
  }

  /** Takes what {@link #times} has given. */
  void move(Branch branch, double[] times, DoubleFunction<Transform.Trs> place)
      throws CompileException {
    Transform.Trs rest = place.apply(start);
    branch.place = rest;
    if (times.length == 0) {
      return;
    }
    Baking baking = bake(times, Baking.TRANSFORM, time -> numbers(place.apply(time)));
    List<Clip.Property> parts =
        List.of(Clip.Property.TRANSLATION, Clip.Property.ROTATION, Clip.Property.SCALE);
    for (int i = 0; i < parts.size(); i++) {
      branch.animate(channel(parts.get(i), baking.keys(i, numbers(rest))));
    }
  }

  private static double[] numbers(Transform.Trs place) {
    Vec3 t = place.translation();
    Vec4 r = place.rotation();
    Vec3 s = place.scale();
    return new double[] {t.x(), t.y(), t.z(), r.x(), r.y(), r.z(), r.w(), s.x(), s.y(), s.z()};
  }

  /** Takes vectors of three and a quaternion, of which any may be empty. */
  static Transform.Trs trs(double[] translation, double[] rotation, double[] scale) {
    return new Transform.Trs(
        vector(translation, Vec3.ZERO),
        rotation.length == 0
            ? Transform.IDENTITY.rotation()
            : Transforms.rotation(rotation[0], rotation[1], rotation[2], rotation[3]),
        vector(scale, Vec3.ONE));
  }

  static Vec3 vector(double[] xyz, Vec3 fallback) {
    return xyz.length < 3 ? fallback : new Vec3(xyz[0], xyz[1], xyz[2]);
  }

  void morph(Branch branch, Property source, DoubleFunction<double[]> weights)
      throws CompileException {
    double[] times = times(List.of(source));
    double[] rest = weights.apply(start);
    if (times.length > 0 && rest.length > 0) {
      Baking baking = bake(times, List.of(new Baking.ValueRange(0, rest.length, false)), weights);
      branch.animate(channel(Clip.Property.WEIGHTS, baking.keys(0, rest)));
    }
  }

  private List<Clip.Channel> channel(Clip.Property property, Optional<Baking.Keys> keys)
      throws CompileException {
    return keys.isEmpty()
        ? List.of()
        : List.of(
            scene.channel(
                0, property, Clip.Interpolation.LINEAR, keys.get().times(), keys.get().values()));
  }

  void show(Branch branch, double[] times, DoublePredicate visible) throws CompileException {
    boolean atRest = visible.test(start);
    branch.hidden |= !atRest;
    float[] seconds = new float[times.length];
    float[] values = new float[times.length];
    boolean changes = false;
    for (int i = 0; i < times.length; i++) {
      boolean shown = visible.test(times[i]);
      seconds[i] = (float) ((times[i] - start) / codesPerSecond);
      values[i] = shown ? 1 : 0;
      changes |= shown != atRest;
    }
    if (changes) {
      branch.animate(
          List.of(
              scene.channel(0, Clip.Property.VISIBLE, Clip.Interpolation.STEP, seconds, values)));
    }
  }
}
