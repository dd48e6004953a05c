package dev.backlot.importer.usd;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Clip;
import dev.backlot.format.Node;
import dev.backlot.importer.scene.SceneBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns branches into the scene's nodes, skins, cameras and clip. */
final class StageNodes {
  private final SceneBuilder scene;
  private final List<Clip.Channel> channels = new ArrayList<>();

  /** The latest node of each joint. */
  private final Map<String, Integer> joints = new HashMap<>();

  /** The skinned nodes whose joints may be still to come. */
  private final Map<Integer, Skeletons.Skin> unbound = new LinkedHashMap<>();

  StageNodes(SceneBuilder scene) {
    this.scene = scene;
  }

  void place(List<Branch> roots) throws CompileException {
    for (Branch root : roots) {
      place(root, -1, false);
    }
    bindSkins();
    scene.addClip("Stage", channels);
  }

  private void place(Branch branch, int parent, boolean inHidden) throws CompileException {
    int node =
        scene.add(
            new Node(branch.name, branch.resets ? -1 : parent, branch.place, branch.mesh, -1)
                .withHidden(branch.hidden || (branch.resets && inHidden)));
    for (Clip.Channel channel : branch.channels) {
      channels.add(channel.on(node));
    }
    if (branch.camera != null) {
      scene.model.viewpoints.add(branch.camera.apply(node));
    }
    if (!branch.joint.isEmpty()) {
      joints.put(branch.joint, node);
    }
    if (branch.skin != null) {
      unbound.put(node, branch.skin);
    }
    for (Branch child : branch.children()) {
      place(child, node, inHidden || branch.hidden);
    }
    if (branch.skeletonRoot) {
      bindSkins();
    }
  }

  private void bindSkins() throws CompileException {
    Map<Skeletons.Skin, Integer> added = new HashMap<>();
    for (int node : List.copyOf(unbound.keySet())) {
      Skeletons.Skin skin = Objects.requireNonNull(unbound.get(node));
      if (joints.keySet().containsAll(skin.joints())) {
        if (!added.containsKey(skin)) {
          added.put(
              skin,
              scene.addSkin(skin.joints().stream().map(joints::get).toList(), skin.inverseBinds()));
        }
        int index = added.get(skin);
        scene.change(node, own -> own.withMesh(own.mesh(), index));
        unbound.remove(node);
      }
    }
  }
}
