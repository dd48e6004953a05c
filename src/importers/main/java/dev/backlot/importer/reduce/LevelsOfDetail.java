package dev.backlot.importer.reduce;

import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Storage;
import dev.backlot.format.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives a model levels of detail, each with half of the triangles of the one before. */
public final class LevelsOfDetail {
  public static final int MOST = 8;

  private LevelsOfDetail() {}

  /**
   * Each node that shows triangles gets children named _LOD0 and on, of which only the first is
   * visible. A model that has levels keeps its own.
   */
  public static Model add(int levels, Model model, Storage storage, Consumer<String> warn) {
    if (levels == 0 || model.facts().triangles() == 0) {
      return model;
    } else if (model.nodes().stream().anyMatch(node -> node.level().index() > 0)) {
      warn.accept("It has levels of detail of its own, so none are added.");
      return model;
    }
    Model.Builder copy = model.toBuilder();
    int count = model.meshes().size();
    List<Double> errors = new ArrayList<>(Collections.nCopies(count, 0.0));
    for (int level = 1; level <= levels; level++) {
      Reduction lower =
          Reduction.of(model, Math.max(1, model.facts().triangles() >> level), storage);
      copy.meshes.addAll(lower.meshes());
      copy.standIns.addAll(model.standIns());
      for (int mesh = 0; mesh < count; mesh++) {
        // An error of 0 would say that it is not known.
        errors.add(
            Math.max(
                lower.errors().get(mesh),
                Math.max(Float.MIN_NORMAL, errors.get(errors.size() - count))));
      }
    }
    Map<Integer, Integer> firstChild = new HashMap<>();
    for (int index = 0; index < model.nodes().size(); index++) {
      Node node = model.nodes().get(index);
      if (node.mesh() >= 0 && Reduction.trianglesOf(model.meshes().get(node.mesh())) > 0) {
        String name =
            (node.name().isBlank() ? "Part" + index : node.name()).replaceFirst("_LOD0$", "");
        copy.nodes.set(
            index,
            new Node(
                name,
                node.parent(),
                node.transform(),
                -1,
                -1,
                node.hidden(),
                Node.Level.NONE,
                node.metadata()));
        firstChild.put(index, copy.nodes.size());
        for (int level = 0; level <= levels; level++) {
          int mesh = level * count + node.mesh();
          copy.nodes.add(
              new Node(
                  name + "_LOD" + level,
                  index,
                  Transform.IDENTITY,
                  mesh,
                  node.skin(),
                  level > 0,
                  new Node.Level(level, errors.get(mesh)),
                  Map.of()));
        }
      }
    }
    copy.clips.replaceAll(
        clip ->
            clip.with(
                clip.channels().stream()
                    .flatMap(
                        channel -> {
                          Integer first =
                              channel.property() == Clip.Property.WEIGHTS
                                  ? firstChild.get(channel.target())
                                  : null;
                          return first == null
                              ? Stream.of(channel)
                              : IntStream.rangeClosed(first, first + levels).mapToObj(channel::on);
                        })
                    .toList()));
    return copy.build();
  }
}
