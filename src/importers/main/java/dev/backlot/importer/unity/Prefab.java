package dev.backlot.importer.unity;

import dev.backlot.importer.assembly.Assembly;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.assembly.SharedMesh;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A prefab, a scene or a model, with the ids by which other files name what is in it. */
final class Prefab {
  final Assembly assembly;
  final Map<Long, Component> components = new HashMap<>();
  final List<Instance> instances = new ArrayList<>();

  /** The meshes and materials that the file itself holds. */
  final Map<Long, SharedMesh> meshes = new HashMap<>();

  final Map<Long, Look.Source> looks = new HashMap<>();

  /** The object that stands for a model, or -1. */
  int modelRoot = -1;

  private final Map<Long, Optional<Component>> nested = new HashMap<>();

  /**
   * An object, or one of its components.
   *
   * @param type see {@link UnityObject}
   */
  record Component(int type, int object) {}

  /** A copy of another file, whose objects start at an offset. */
  record Instance(long id, Prefab source, int offset) {
    Optional<Component> find(long idInSource) {
      return source.find(idInSource).map(found -> new Component(found.type, found.object + offset));
    }
  }

  Prefab(Assembly assembly) {
    this.assembly = assembly;
  }

  /** The id of something nested is its own, XOR its instance's. */
  Optional<Component> find(long id) {
    Component own = components.get(id);
    return own != null || id == 0
        ? Optional.ofNullable(own)
        : nested.computeIfAbsent(
            id,
            key ->
                instances.stream()
                    .flatMap(instance -> instance.find(id ^ instance.id).stream())
                    .findFirst());
  }
}
