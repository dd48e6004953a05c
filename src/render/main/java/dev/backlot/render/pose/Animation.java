package dev.backlot.render.pose;

import dev.backlot.format.Clip;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Track;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.render.scene.Pose;
import dev.backlot.render.scene.Vectors;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;

/** Where a model's nodes are in a pose, and its morph weights, by the rules of glTF 2.0. */
final class Animation {
  private final Model model;
  private final Pose pose;
  private final List<Node> nodes;
  private final Matrix4d[] world;
  private final BitSet hidden = new BitSet();
  private final Map<Integer, double[]> animatedWeights = new HashMap<>();

  Animation(Model model, Pose pose) {
    this.model = model;
    this.pose = pose;
    nodes = model.allNodes();
    Transform[] local = nodes.stream().map(Node::transform).toArray(Transform[]::new);
    if (pose.clip() >= 0 && pose.clip() < model.clips().size()) {
      for (Clip.Channel channel : model.clips().get(pose.clip()).channels()) {
        if (channel.times().limit() > 0) {
          apply(channel, local);
        }
      }
    }
    model.extras().hidden().forEach(hidden::set);
    for (Track track : model.extras().tracks()) {
      if (track.clip() == pose.clip() && track.subject() == Track.Subject.NODE) {
        apply(track);
      }
    }
    pose.revealed().forEach(hidden::clear);
    world = new Matrix4d[local.length];
    for (int i = 0; i < local.length; i++) {
      int parent = nodes.get(i).parent();
      world[i] = matrix(local[i]);
      if (parent >= 0) {
        world[parent].mul(world[i], world[i]);
        hidden.set(i, hidden.get(i) || hidden.get(parent));
      }
    }
  }

  /** Returns the nodes, the hidden ones with their meshes. */
  List<Node> nodes() {
    return nodes;
  }

  boolean hides(int node) {
    return hidden.get(node);
  }

  Matrix4d world(int node) {
    return world[node];
  }

  /** Returns the weight of each morph target of a node's mesh. */
  double[] weights(int node) {
    int mesh = nodes.get(node).mesh();
    List<Mesh.Morph> morphs = model.meshes().get(mesh).morphs();
    double[] animated = animatedWeights.get(node);
    double[] weights = new double[morphs.size()];
    for (int i = 0; i < weights.length; i++) {
      double own = animated != null && i < animated.length ? animated[i] : morphs.get(i).weight();
      weights[i] = pose.morphs().getOrDefault(new Pose.Morph(mesh, i), own);
    }
    return weights;
  }

  private void apply(Track track) {
    double[] value = track.valueAt(pose.seconds());
    if (track.property().equals(Track.VISIBLE)) {
      hidden.set(track.index(), value[0] == 0);
    } else if (track.property().equals(Track.WEIGHTS)) {
      animatedWeights.put(track.index(), value);
    }
  }

  private void apply(Clip.Channel channel, Transform[] local) {
    double[] v = channel.valueAt(pose.seconds());
    int node = channel.node();
    if (channel.property() == Clip.Property.WEIGHTS) {
      animatedWeights.put(node, v);
    } else if (local[node] instanceof Transform.Trs trs) {
      Vec3 vector = new Vec3(v[0], v[1], v[2]);
      local[node] =
          switch (channel.property()) {
            case TRANSLATION -> new Transform.Trs(vector, trs.rotation(), trs.scale());
            case SCALE -> new Transform.Trs(trs.translation(), trs.rotation(), vector);
            default ->
                new Transform.Trs(trs.translation(), new Vec4(v[0], v[1], v[2], v[3]), trs.scale());
          };
    }
  }

  private static Matrix4d matrix(Transform transform) {
    if (transform instanceof Transform.Trs trs) {
      Vec4 r = trs.rotation();
      Quaterniond rotation = new Quaterniond(r.x(), r.y(), r.z(), r.w());
      return new Matrix4d()
          .translationRotateScale(
              Vectors.of(trs.translation()),
              rotation.lengthSquared() > 0 ? rotation.normalize() : rotation.identity(),
              Vectors.of(trs.scale()));
    }
    Transform.Matrix m = (Transform.Matrix) transform;
    return new Matrix4d(new Matrix3d(Vectors.of(m.x()), Vectors.of(m.y()), Vectors.of(m.z())))
        .setTranslation(Vectors.of(m.translation()));
  }
}
