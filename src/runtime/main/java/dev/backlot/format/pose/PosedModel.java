package dev.backlot.format.pose;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.MaterialPointers;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model in one pose, by the rules of glTF 2.0. It is for one thread at a time. */
public final class PosedModel {
  private final Model model;
  private final Pose pose;
  private final Affine[] world;
  private final BitSet hidden = new BitSet();
  private final Map<Integer, double[]> animatedWeights = new HashMap<>();
  private final List<Material> materials;
  private final Map<Integer, Skinning> skins = new HashMap<>();
  private @Nullable List<Piece> pieces;
  private @Nullable List<Piece> standIns;

  public PosedModel(Model model, Pose pose) {
    this.model = model;
    this.pose = pose;
    Transform[] local = new Transform[model.nodes().size()];
    for (int i = 0; i < local.length; i++) {
      local[i] = model.nodes().get(i).transform();
      hidden.set(i, model.nodes().get(i).hidden());
    }
    Map<Integer, Map<String, double[]>> paints = new HashMap<>();
    if (pose.clip() >= 0 && pose.clip() < model.clips().size()) {
      for (Clip.Channel channel : model.clips().get(pose.clip()).channels()) {
        double[] value = channel.valueAt(pose.seconds());
        int target = channel.target();
        switch (channel.property()) {
          case WEIGHTS -> animatedWeights.put(target, value);
          case VISIBLE -> hidden.set(target, value[0] == 0);
          case MATERIAL ->
              paints.computeIfAbsent(target, any -> new HashMap<>()).put(channel.pointer(), value);
          default -> local[target] = moved(local[target], channel.property(), value);
        }
      }
    }
    materials = paints.isEmpty() ? model.materials() : new ArrayList<>(model.materials());
    paints.forEach(
        (index, values) ->
            materials.set(index, MaterialPointers.apply(materials.get(index), values)));
    pose.revealed().forEach(hidden::clear);
    world = new Affine[local.length];
    for (int i = 0; i < local.length; i++) {
      int parent = model.nodes().get(i).parent();
      world[i] = parent < 0 ? Affine.of(local[i]) : world[parent].times(Affine.of(local[i]));
      hidden.set(i, hidden.get(i) || (parent >= 0 && hidden.get(parent)));
    }
  }

  private static Transform moved(Transform transform, Clip.Property property, double[] v) {
    Transform.Trs trs = transform instanceof Transform.Trs own ? own : Affine.of(transform).split();
    Vec3 vector = new Vec3(v[0], v[1], v[2]);
    return switch (property) {
      case TRANSLATION -> new Transform.Trs(vector, trs.rotation(), trs.scale());
      case SCALE -> new Transform.Trs(trs.translation(), trs.rotation(), vector);
      default -> new Transform.Trs(trs.translation(), new Vec4(vector, v[3]), trs.scale());
    };
  }

  public Model model() {
    return model;
  }

  public Pose pose() {
    return pose;
  }

  /** Returns the way from a node to the model's space; for -1, no change. */
  public Affine world(int node) {
    return node < 0 ? Affine.IDENTITY : world[node];
  }

  public boolean hides(int node) {
    return hidden.get(node);
  }

  /** Returns the materials as the clip has them now. */
  public List<Material> materials() {
    return Collections.unmodifiableList(materials);
  }

  /** Returns the weight of each morph target of a node's mesh. */
  public double[] weights(int node) {
    int mesh = model.nodes().get(node).mesh();
    List<Mesh.Morph> morphs = model.meshes().get(mesh).morphs();
    double[] animated = animatedWeights.get(node);
    double[] weights = new double[morphs.size()];
    for (int i = 0; i < weights.length; i++) {
      double own = animated != null && i < animated.length ? animated[i] : morphs.get(i).weight();
      weights[i] = pose.morphs().getOrDefault(new Pose.Morph(mesh, i), own);
    }
    return weights;
  }

  /** Returns what is drawn. Its vertices are morphed and skinned at the first call. */
  public List<Piece> pieces() {
    if (pieces == null) {
      pieces = place(model.meshes());
    }
    return pieces;
  }

  /** Like {@link #pieces}, with the simplified meshes if there are any. */
  public List<Piece> standIns() {
    if (standIns == null) {
      standIns = model.standIns().isEmpty() ? pieces() : place(model.standIns());
    }
    return standIns;
  }

  private List<Piece> place(List<Mesh> meshes) {
    List<Piece> all = new ArrayList<>();
    for (int index = 0; index < world.length; index++) {
      Node node = model.nodes().get(index);
      List<Primitive> primitives =
          node.mesh() < 0 || hides(index) ? List.of() : meshes.get(node.mesh()).primitives();
      for (int i = 0; i < primitives.size(); i++) {
        if (primitives.get(i).vertexCount() > 0) {
          all.add(piece(new PartId(index, i), node.skin(), primitives.get(i)));
        }
      }
    }
    return Collections.unmodifiableList(all);
  }

  private Piece piece(PartId part, int skin, Primitive primitive) {
    double[] weights = weights(part.node());
    Skinning skinning =
        skin >= 0 && primitive.has(Attribute.JOINTS) && primitive.has(Attribute.WEIGHTS)
            ? skins.computeIfAbsent(skin, index -> new Skinning(model.skins().get(index), this))
            : null;
    PosedVertices shape =
        skinning != null
                || (weights.length > 0 && Arrays.stream(weights).anyMatch(weight -> weight != 0))
            ? new PosedVertices(primitive, weights, skinning)
            : null;
    Affine place =
        skinning == null ? world[part.node()] : Affine.IDENTITY.withOrigin(skinning.origin);
    return new Piece(
        part,
        primitive,
        shape,
        place,
        skinning == null ? place.determinant() < 0 : skinning.mirrored,
        shape == null ? primitive.bounds() : Bounds.around(shape.values(Attribute.POSITION)));
  }
}
