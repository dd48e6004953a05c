package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Skin;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.DoubleStream;

/** A model's nodes and skins, standing in metres with Y up. Its own nodes keep their numbers. */
final class GlbNodes {
  static final String VISIBLE = "extensions/KHR_node_visibility/visible";

  private final GlbDocument document;
  private final Model model;
  private final List<JsonObject> nodes = new ArrayList<>();
  private final List<Integer> roots = new ArrayList<>();
  private final Map<Integer, List<Integer>> showing = new HashMap<>();
  private final Map<Integer, Integer> skins = new HashMap<>();

  GlbNodes(GlbDocument document, Model model) {
    this.document = document;
    this.model = model;
  }

  void write(String name, GlbMeshes meshes) throws IOException {
    model.nodes().forEach(node -> add(node.name()));
    boolean loose =
        model.skins().stream()
            .anyMatch(skin -> skin.joints().stream().map(this::rootOf).distinct().count() > 1);
    int top = -1;
    // A skin's joints must also have one root.
    if (!model.facts().upright().equals(Transform.IDENTITY) || loose) {
      top = child(-1, name);
      place(top, model.facts().upright());
    }
    List<Node> all = model.nodes();
    for (int i = 0; i < all.size(); i++) {
      Node node = all.get(i);
      List<Transform.Trs> steps = NodeTransforms.of(node.transform());
      int parent = node.parent() < 0 ? top : node.parent();
      if (steps.size() > 1) {
        parent = child(parent, node.name() + " shear");
        place(parent, steps.get(0));
      }
      attach(parent, i);
      document.withMetadata(nodes.get(i), node.metadata());
      if (node.level().error() > 0 && !node.metadata().containsKey("extras")) {
        document.put(nodes.get(i), "extras/lodError", node.level().error());
      }
      if (node.hidden()) {
        document.put(nodes.get(i), VISIBLE, false);
      }
      place(i, steps.get(steps.size() - 1));
      if (node.mesh() >= 0) {
        showMesh(i, node, meshes);
      }
    }
  }

  private int rootOf(int node) {
    int root = node;
    while (model.nodes().get(root).parent() >= 0) {
      root = model.nodes().get(root).parent();
    }
    return root;
  }

  /** Call once nothing more will add a node. */
  void finish(String name) {
    document.add("scenes", object("name", name, "nodes", roots));
    document.describe(model);
  }

  /** Returns the nodes that show the mesh of one of the model's. */
  List<Integer> showing(int node) {
    return showing.getOrDefault(node, List.of());
  }

  /** Adds an empty node; to the scene itself if the parent is -1. */
  int child(int parent, String name) {
    int index = add(name);
    attach(parent, index);
    return index;
  }

  private void showMesh(int index, Node node, GlbMeshes meshes) throws IOException {
    boolean hasSkin = node.skin() >= 0 && !model.skins().get(node.skin()).joints().isEmpty();
    OptionalInt skinned =
        hasSkin ? meshes.index(node.mesh(), GlbMeshes.Share.SKINNED) : OptionalInt.empty();
    skinned.ifPresent(
        mesh -> {
          show(index, index, mesh);
          nodes.get(index).addProperty("skin", skins.computeIfAbsent(node.skin(), this::skin));
        });
    meshes
        .index(node.mesh(), skinned.isPresent() ? GlbMeshes.Share.RIGID : GlbMeshes.Share.ALL)
        .ifPresent(
            mesh ->
                show(
                    index,
                    skinned.isPresent() ? child(index, node.name() + " rigid") : index,
                    mesh));
  }

  private void show(int own, int node, int mesh) {
    nodes.get(node).addProperty("mesh", mesh);
    showing.computeIfAbsent(own, key -> new ArrayList<>()).add(node);
  }

  private int skin(int index) {
    Skin skin = model.skins().get(index);
    Set<Integer> seen = new HashSet<>();
    List<Integer> joints =
        skin.joints().stream()
            .map(
                joint ->
                    seen.add(joint)
                        ? joint
                        : child(joint, model.nodes().get(joint).name() + " again"))
            .toList();
    ByteBuffer binds = Repairs.finite(skin.inverseBinds());
    for (int at = 12; at < binds.limit(); at += 16) {
      binds.putFloat(at, at % 64 == 60 ? 1 : 0);
    }
    return document.add(
        "skins",
        object(
            "joints",
            joints,
            "inverseBindMatrices",
            document.accessors.floats(binds, 16, GlbDocument.NO_TARGET, false)));
  }

  private int add(String name) {
    nodes.add(object("name", name.isEmpty() ? null : name));
    return document.add("nodes", nodes.get(nodes.size() - 1));
  }

  private void attach(int parent, int child) {
    if (parent < 0) {
      roots.add(child);
      return;
    }
    if (!nodes.get(parent).has("children")) {
      nodes.get(parent).add("children", new JsonArray());
    }
    nodes.get(parent).getAsJsonArray("children").add(child);
  }

  private void place(int node, Transform.Trs step) {
    Vec4 q = step.rotation();
    double length = Math.sqrt(q.x() * q.x() + q.y() * q.y() + q.z() * q.z() + q.w() * q.w());
    // One that is as near to unit length as floats get is kept, so that nothing moves.
    double divisor = Math.abs(length - 1) < 1e-6 ? 1 : length;
    object(
            "translation",
            step.translation().equals(Vec3.ZERO) ? null : numbers(step.translation()),
            "rotation",
            length == 0 || q.equals(Transform.IDENTITY.rotation())
                ? null
                : DoubleStream.of(q.x(), q.y(), q.z(), q.w())
                    .map(part -> Math.max(-1, Math.min(1, part / divisor)))
                    .toArray(),
            "scale",
            step.scale().equals(Vec3.ONE) ? null : numbers(step.scale()))
        .asMap()
        .forEach(nodes.get(node)::add);
  }

  private static List<Double> numbers(Vec3 v) {
    return List.of(v.x(), v.y(), v.z());
  }
}
