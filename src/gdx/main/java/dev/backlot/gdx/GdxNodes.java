package dev.backlot.gdx;

import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.math.Vector3;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes libGDX's nodes, below one root that turns a model to Y up and scales it to metres. */
final class GdxNodes {
  final Node root = new Node();
  final List<Node> all = new ArrayList<>();

  private final Set<String> ids = new HashSet<>();

  GdxNodes(dev.backlot.format.Model model) {
    place(root, model.facts().upright());
    for (dev.backlot.format.Node from : model.nodes()) {
      Node node = new Node();
      node.id = unique(from.name());
      place(node, from.transform());
      (from.parent() < 0 ? root : all.get(from.parent())).addChild(node);
      all.add(node);
    }
    root.id = unique("Model root");
    root.calculateTransforms(true);
  }

  /** An instance finds its bones and its animated nodes by id. */
  private String unique(String name) {
    String id = name;
    for (int number = all.size(); !ids.add(id); number++) {
      id = name + " " + number;
    }
    return id;
  }

  private static void place(Node node, Transform transform) {
    if (transform instanceof Transform.Trs trs) {
      Vec4 turn = trs.rotation();
      node.translation.set(vector(trs.translation()));
      node.rotation
          .set((float) turn.x(), (float) turn.y(), (float) turn.z(), (float) turn.w())
          .nor();
      node.scale.set(vector(trs.scale()));
    } else if (transform instanceof Transform.Matrix matrix) {
      // It may shear, and libGDX leaves the matrix of an animated node alone.
      node.isAnimated = true;
      node.localTransform
          .set(vector(matrix.x()), vector(matrix.y()), vector(matrix.z()), new Vector3())
          .tra()
          .setTranslation(vector(matrix.translation()));
    }
  }

  private static Vector3 vector(Vec3 v) {
    return new Vector3((float) v.x(), (float) v.y(), (float) v.z());
  }
}
