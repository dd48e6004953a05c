package dev.backlot.importer.godot;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Transform;
import dev.backlot.importer.assembly.Assembly;
import dev.backlot.importer.assembly.Frames;
import dev.backlot.importer.assembly.SceneObject;
import dev.backlot.importer.assembly.SharedMesh;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Transforms;
import dev.backlot.importer.source.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Bones, which Godot keeps as numbered properties of one node, and which are objects here. */
final class Skeletons {
  private static final Pattern PROPERTY = Pattern.compile("(?:bones|bind)/(\\d{1,5})/(\\w+)");

  private final SceneBuilder scene;
  private final Assembly assembly;
  private final NodePaths paths;

  /** The bones of each skeleton that this file defines. */
  private final Map<Integer, List<Integer>> defined = new HashMap<>();

  Skeletons(SceneBuilder scene, Assembly assembly, NodePaths paths) {
    this.scene = scene;
    this.assembly = assembly;
    this.paths = paths;
  }

  private static SortedMap<Integer, Tree> numbered(Tree properties) {
    Map<Integer, List<Map.Entry<String, Tree>>> groups = new HashMap<>();
    for (Map.Entry<String, Tree> property : properties.members()) {
      Matcher name = PROPERTY.matcher(property.getKey());
      if (name.matches()) {
        groups
            .computeIfAbsent(Integer.parseInt(name.group(1)), key -> new ArrayList<>())
            .add(Map.entry(name.group(2), property.getValue()));
      }
    }
    SortedMap<Integer, Tree> all = new TreeMap<>();
    groups.forEach((index, members) -> all.put(index, Tree.named(members)));
    return all;
  }

  void define(int skeleton, Tree properties) throws CompileException {
    Collection<Tree> given = numbered(properties).values();
    int first = assembly.size();
    for (Tree bone : given) {
      SceneObject object = new SceneObject(bone.text("name"));
      int parent = bone.whole("parent", -1);
      object.parent = parent >= 0 && parent < given.size() ? first + parent : skeleton;
      object.move(SceneFile.transform(bone.get("rest")));
      pose(object, bone);
      assembly.add(object);
    }
    defined.put(skeleton, IntStream.range(first, assembly.size()).boxed().toList());
  }

  /** Poses the bones of a nested model, which Godot numbers from the top down. */
  void pose(int skeleton, Tree properties) {
    SortedMap<Integer, Tree> given = numbered(properties);
    Set<Integer> used = new HashSet<>();
    List<Integer> below = new ArrayList<>();
    if (!given.isEmpty()) {
      collect(skeleton, below);
    }
    below.forEach(object -> used.addAll(assembly.get(object).bones));
    List<Integer> bones = below.stream().filter(used::contains).toList();
    // A bone keeps its length, so other lengths show that the numbers are not those of these bones.
    long stretched =
        given.entrySet().stream()
            .filter(
                bone ->
                    bone.getKey() >= bones.size()
                        || (bone.getKey() > 0
                            && isStretched(
                                assembly.get(bones.get(bone.getKey())), bone.getValue())))
            .count();
    if (stretched > 2 + given.size() / 10
        || (!given.isEmpty() && given.lastKey() >= bones.size())) {
      scene.warn(
          "The scene poses a skeleton whose bones Backlot cannot tell apart, so it is shown at rest.");
    } else {
      given.forEach((index, bone) -> pose(assembly.get(bones.get(index)), bone));
    }
  }

  private void collect(int object, List<Integer> below) {
    Deque<Integer> open = new ArrayDeque<>(List.of(object));
    while (!open.isEmpty()) {
      below.add(open.pop());
      List<Integer> children = paths.children(below.get(below.size() - 1));
      IntStream.range(0, children.size())
          .forEach(i -> open.push(children.get(children.size() - 1 - i)));
    }
  }

  private static boolean isStretched(SceneObject bone, Tree pose) {
    double length = bone.trs().translation().length();
    return pose.get("position").exists()
        && Math.abs(pose.get("position").vector(0).length() - length) > 0.05 * length + 1e-4;
  }

  private static void pose(SceneObject bone, Tree pose) {
    Transform.Trs was = bone.trs();
    double[] turn =
        pose.get("rotation")
            .numbers(
                was.rotation().x(), was.rotation().y(), was.rotation().z(), was.rotation().w());
    bone.move(
        new Transform.Trs(
            pose.get("position").exists() ? pose.get("position").vector(0) : was.translation(),
            Transforms.rotation(turn[0], turn[1], turn[2], turn[3]),
            pose.get("scale").exists() ? pose.get("scale").vector(1) : was.scale()));
  }

  /** Binds a mesh to a skeleton of this file's, by a Skin resource. */
  void bind(SceneObject object, int skeleton, Tree skin) {
    List<Integer> bones = defined.getOrDefault(skeleton, List.of());
    if (object.mesh == null || bones.isEmpty()) {
      return;
    }
    List<SharedMesh.Joint> joints = new ArrayList<>();
    for (Tree bind : numbered(skin).values()) {
      int bone = bind.whole("bone", -1);
      joints.add(
          new SharedMesh.Joint(
              bind.text("name").isEmpty() && bone >= 0 && bone < bones.size()
                  ? assembly.get(bones.get(bone)).name
                  : bind.text("name"),
              Frames.matrix(SceneFile.transform(bind.get("pose")))));
    }
    object.mesh = object.mesh.following(joints);
    assembly.bind(object, bones);
  }
}
