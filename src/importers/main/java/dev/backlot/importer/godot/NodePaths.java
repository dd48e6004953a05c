package dev.backlot.importer.godot;

import dev.backlot.importer.assembly.Assembly;
import dev.backlot.importer.assembly.SceneObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a scene's objects by their paths, also within the scenes and models that it holds. */
final class NodePaths {
  private final Assembly assembly;
  private final Map<Integer, List<Integer>> children = new HashMap<>();
  private final Map<List<Object>, Integer> byName = new HashMap<>();
  private int known;

  NodePaths(Assembly assembly) {
    this.assembly = assembly;
  }

  /** Returns the name that Godot gives a model's node. */
  static String nameInGodot(String name) {
    return name.replaceAll("[.:@/\"%]", "_");
  }

  /** Godot puts a node of this name above a model's bones, where the model has none. */
  static boolean isImportedSkeleton(String name) {
    return name.matches("(Skeleton3D|GeneralSkeleton)\\d*");
  }

  List<Integer> children(int object) {
    for (; known < assembly.size(); known++) {
      SceneObject each = assembly.get(known);
      children.computeIfAbsent(each.parent, key -> new ArrayList<>()).add(known);
      byName.putIfAbsent(List.of(each.parent, nameInGodot(each.name)), known);
    }
    return children.getOrDefault(object, List.of());
  }

  /** Returns -1 if it leads nowhere. */
  int find(int start, String path) {
    int at = start;
    for (String name : path.split("/", -1)) {
      at =
          at < 0 || name.equals(".") || name.isEmpty()
              ? at
              : name.equals("..") ? assembly.get(at).parent : child(at, name);
    }
    return at;
  }

  /**
   * In a model, Godot moves skinned meshes and what hangs from bones, drops hints from names, and
   * numbers namesakes.
   */
  private int child(int parent, String name) {
    List<Integer> open = new ArrayList<>(children(parent));
    Integer own = byName.get(List.of(parent, name));
    if (own != null
        || isImportedSkeleton(name)
        || nameInGodot(assembly.get(parent).name).equals(name.replaceFirst("\\d+$", ""))) {
      return own == null ? parent : own;
    }
    int alike = -1;
    for (int i = 0; i < open.size(); i++) {
      String other = nameInGodot(assembly.get(open.get(i)).name);
      if (other.equals(name)) {
        return open.get(i);
      } else if (alike < 0
          && (other.startsWith(name + "-") || other.equals(name.replaceFirst("_?\\d+$", "")))) {
        alike = open.get(i);
      }
      open.addAll(children(open.get(i)));
    }
    return alike;
  }
}
