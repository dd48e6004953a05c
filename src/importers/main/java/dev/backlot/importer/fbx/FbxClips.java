package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Clip;
import dev.backlot.format.Mesh;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.fbx.objects.Motion;
import dev.backlot.importer.fbx.objects.Placement;
import dev.backlot.importer.fbx.objects.Take;
import dev.backlot.importer.scene.Baking;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.scene.SceneBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Turns one take into a clip. */
final class FbxClips {

  private static final List<Clip.Property> PROPERTIES =
      List.of(Clip.Property.TRANSLATION, Clip.Property.ROTATION, Clip.Property.SCALE);

  private final SceneBuilder scene;
  private final Take take;
  private final List<Clip.Channel> channels = new ArrayList<>();
  private final Map<FbxObject, Placement> placements = new ConcurrentHashMap<>();

  FbxClips(SceneBuilder scene, Take take) {
    this.scene = scene;
    this.take = take;
  }

  /** Takes the channels of each node that shows a mesh. A take that moves nothing is left out. */
  void add(Hierarchy hierarchy, Map<Integer, List<BlendChannel>> blends) throws CompileException {
    List<Hierarchy.Entry> entries = hierarchy.movedBy(take);
    List<List<Optional<Baking.Keys>>> moves = entries.parallelStream().map(this::bake).toList();
    for (int i = 0; i < moves.size(); i++) {
      move(entries.get(i), moves.get(i));
      blink(entries.get(i));
    }
    for (Map.Entry<Integer, List<BlendChannel>> blend : blends.entrySet()) {
      morph(blend.getKey(), blend.getValue());
    }
    scene.addClip(take.name(), channels);
  }

  private static double[] numbers(Placement.Local local) {
    Vector3d t = local.translation();
    Quaterniond r = local.rotation();
    Vector3d s = local.scale();
    return new double[] {t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z};
  }

  /** Returns the keys of each part of a transform; nothing if it does not move. */
  private List<Optional<Baking.Keys>> bake(Hierarchy.Entry entry) {
    Hierarchy.Course course =
        new Hierarchy.Course(
            entry, model -> placements.computeIfAbsent(model, key -> new Placement(key, take)));
    if (course.motions().stream().noneMatch(Motion::moves)) {
      return List.of();
    }
    double[] rest = numbers(new Hierarchy.Course(entry, Placement::new).at(0));
    Baking baking =
        new Baking(turns(course.motions()), Baking.TRANSFORM, time -> numbers(course.at(time)));
    return IntStream.range(0, Baking.TRANSFORM.size()).mapToObj(i -> baking.keys(i, rest)).toList();
  }

  private void move(Hierarchy.Entry entry, List<Optional<Baking.Keys>> parts)
      throws CompileException {
    for (int i = 0; i < parts.size(); i++) {
      Optional<Baking.Keys> keys = parts.get(i);
      add(entry.node, PROPERTIES.get(i), keys);
      if (entry.twin >= 0 && PROPERTIES.get(i) != Clip.Property.SCALE) {
        add(entry.twin, PROPERTIES.get(i), keys);
      }
    }
  }

  private void morph(int node, List<BlendChannel> blends) throws CompileException {
    List<Motion> motions = blends.stream().map(blend -> blend.motion(take)).toList();
    if (motions.stream().noneMatch(Motion::moves)) {
      return;
    }
    double[] rest =
        blends.stream()
            .flatMap(blend -> blend.morphs().stream())
            .mapToDouble(Mesh.Morph::weight)
            .toArray();
    Baking baking =
        new Baking(
            turns(motions),
            List.of(new Baking.ValueRange(0, rest.length, false)),
            time -> {
              double[] weights = new double[rest.length];
              for (int i = 0, first = 0;
                  i < blends.size();
                  first += blends.get(i++).shapes().size()) {
                blends.get(i).weigh(motions.get(i).at(time).x, weights, first);
              }
              return weights;
            });
    add(node, Clip.Property.WEIGHTS, baking.keys(0, rest));
  }

  private void blink(Hierarchy.Entry entry) throws CompileException {
    Motion visibility = take.motion(entry.model, "Visibility", entry.model.vector("Visibility", 1));
    if (visibility.moves()) {
      Baking baking =
          new Baking(
              turns(List.of(visibility)),
              List.of(new Baking.ValueRange(0, 1, false)),
              time -> new double[] {visibility.at(time).x == 0 ? 0 : 1});
      Optional<Baking.Keys> keys =
          baking.keys(0, new double[] {scene.model.nodes.get(entry.node).hidden() ? 0 : 1});
      for (int node :
          keys.isEmpty()
              ? new int[0]
              : IntStream.of(entry.node, entry.twin).filter(index -> index >= 0).toArray()) {
        channels.add(
            scene.channel(
                node,
                Clip.Property.VISIBLE,
                Clip.Interpolation.STEP,
                keys.get().times(),
                keys.get().values()));
      }
    }
  }

  private void add(int node, Clip.Property property, Optional<Baking.Keys> keys)
      throws CompileException {
    if (keys.isPresent()) {
      channels.add(
          scene.channel(
              node, property, Clip.Interpolation.LINEAR, keys.get().times(), keys.get().values()));
    }
  }

  /** Returns the take's start and end, and the times between at which any curve may turn. */
  private double[] turns(List<Motion> motions) {
    DoubleList all = new DoubleList();
    motions.stream()
        .flatMap(Motion::curves)
        .forEach(curve -> curve.addTurns(take.start(), take.stop(), all));
    double[] sorted = all.toArray();
    Arrays.sort(sorted);
    DoubleList times = new DoubleList();
    times.add(take.start());
    for (double time : sorted) {
      if (time > times.get(times.size() - 1) + 1e-6 && time < take.stop() - 1e-6) {
        times.add(time);
      }
    }
    times.add(take.stop());
    return times.toArray();
  }
}
