package dev.backlot.render.pose;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.render.scene.Part;
import dev.backlot.render.scene.Pose;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Poses one model, and remembers the last result, since a camera moves more often than a pose. */
public final class Poses {
  /** A model in one pose. */
  public record Posed(
      Pose pose, Animation animation, List<Piece> pieces, List<Material> materials) {
    /** Returns the way from a node to the model's space; for -1, no change. */
    public Matrix4dc world(int node) {
      return node < 0 ? new Matrix4d() : animation.world(node);
    }
  }

  /**
   * A skin's matrices, each from the mesh to a space around the first joint, where floats suffice.
   */
  private record Joints(FloatBuffer matrices, Matrix4d origin, boolean mirrored) {}

  private final Model model;
  private final Map<Boolean, Posed> last = new HashMap<>();
  private @Nullable Bounds rest;

  public Poses(Model model) {
    this.model = model;
  }

  /** Returns where a model's nodes are at rest, and leaves its meshes out. */
  public static Posed skeletonOf(Model model) {
    return new Posed(Pose.REST, new Animation(model, Pose.REST), List.of(), model.materials());
  }

  /**
   * Returns this if it poses that very model. One with other clips or materials shares its storage.
   */
  public Poses of(Model other) {
    return other.equals(model) ? this : new Poses(other);
  }

  public Posed at(Pose pose, boolean simplified) {
    boolean standIns = simplified && !model.standIns().isEmpty();
    Posed posed = last.get(standIns);
    if (posed == null || !posed.pose.equals(pose)) {
      posed = compute(pose, standIns ? model.standIns() : model.meshes());
      last.put(standIns, posed);
    }
    return posed;
  }

  /** Returns the box of the rest pose as it is drawn: skinned, or as bones if it has no mesh. */
  Bounds restBounds() {
    if (rest == null) {
      rest = model.facts().bounds();
      if (!model.skins().isEmpty() || model.meshes().isEmpty()) {
        BoundingBox box = new BoundingBox();
        Posed posed = at(Pose.REST, false);
        posed.pieces.forEach(piece -> box.add(piece.bounds(), piece.matrix()));
        for (int node = 0; posed.pieces.isEmpty() && node < model.nodes().size(); node++) {
          box.add(posed.animation.world(node).getTranslation(new Vector3d()));
        }
        rest = box.bounds();
      }
    }
    return rest;
  }

  private Posed compute(Pose pose, List<Mesh> meshes) {
    Animation animation = new Animation(model, pose);
    Map<Integer, Joints> skins = new HashMap<>();
    List<Piece> pieces = new ArrayList<>();
    for (int index = 0; index < model.nodes().size(); index++) {
      Node node = animation.nodes().get(index);
      if (node.mesh() < 0 || animation.hides(index)) {
        continue;
      }
      double[] weights = animation.weights(index);
      boolean morphed = weights.length > 0 && Arrays.stream(weights).anyMatch(w -> w != 0);
      List<Primitive> primitives = meshes.get(node.mesh()).primitives();
      for (int i = 0; i < primitives.size(); i++) {
        Primitive primitive = primitives.get(i);
        Part part = new Part(index, i);
        if (primitive.vertexCount() == 0) {
          continue;
        }
        if (node.skin() >= 0 && primitive.attributes().containsKey(Attribute.JOINTS)) {
          Joints joints =
              skins.computeIfAbsent(node.skin(), s -> joints(model.skins().get(s), animation));
          PosedVertices shape = new PosedVertices(primitive, weights, joints.matrices.array());
          pieces.add(
              new Piece(part, primitive, shape, joints.origin, joints.mirrored, shape.bounds()));
        } else {
          Matrix4d world = animation.world(index);
          PosedVertices shape = morphed ? new PosedVertices(primitive, weights, null) : null;
          Bounds bounds = shape == null ? primitive.bounds() : shape.bounds();
          pieces.add(new Piece(part, primitive, shape, world, world.determinant3x3() < 0, bounds));
        }
      }
    }
    return new Posed(pose, animation, pieces, model.materialsAt(pose.clip(), pose.seconds()));
  }

  private static Joints joints(Skin skin, Animation animation) {
    int count = skin.joints().size();
    Vector3d origin = new Vector3d();
    if (count > 0) {
      animation.world(skin.joints().get(0)).getTranslation(origin);
    }
    FloatBuffer binds = PosedVertices.floats(skin.inverseBinds());
    float[] matrices = new float[PosedVertices.MATRIX * count];
    float[] sixteen = new float[16];
    int mirrors = 0;
    for (int joint = 0; joint < count; joint++) {
      binds.get(sixteen);
      Matrix4d matrix =
          new Matrix4d()
              .translation(-origin.x, -origin.y, -origin.z)
              .mul(animation.world(skin.joints().get(joint)))
              .mul(new Matrix4d().set(sixteen));
      mirrors += matrix.determinant3x3() < 0 ? 1 : 0;
      matrix.get(sixteen);
      for (int column = 0; column < 4; column++) {
        System.arraycopy(
            sixteen, 4 * column, matrices, PosedVertices.MATRIX * joint + 3 * column, 3);
      }
    }
    return new Joints(
        FloatBuffer.wrap(matrices), new Matrix4d().translation(origin), 2 * mirrors > count);
  }
}
