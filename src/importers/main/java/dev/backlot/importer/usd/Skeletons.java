package dev.backlot.importer.usd;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.Transforms;
import dev.backlot.importer.usd.layer.Numbers;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import dev.backlot.importer.usd.stage.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;

/** Reads skeletons, their animations, and how meshes are bound to them. */
final class Skeletons {
  private final Stage stage;
  private final Motion motion;
  private final Notes notes;
  private final Map<String, Optional<Rig>> rigs = new HashMap<>();

  /** A skeleton. Its animation may have other joints, in another order. */
  private record Rig(Prim prim, List<String> joints, Numbers binds, Optional<Prim> animation) {
    Matrix4d bind(int joint) {
      return matrix(binds.element(joint, 16));
    }

    String key(int joint) {
      return prim.path + "." + joint;
    }
  }

  /**
   * How a mesh is bound.
   *
   * @param joints as {@link Branch#joint} names them. The last is the skeleton itself, which holds
   *     the points that no joint moves.
   * @param order for each joint as the mesh numbers them, its place among those
   */
  @SuppressWarnings("ArrayRecordComponent") // Two are equal if they are one.
  record Skin(List<String> joints, float[] inverseBinds, List<Integer> order) {}

  Skeletons(Stage stage, Motion motion, Notes notes) {
    this.stage = stage;
    this.motion = motion;
    this.notes = notes;
  }

  private static Matrix4d matrix(double[] numbers) {
    return numbers.length < 16 ? new Matrix4d() : new Matrix4d().set(numbers);
  }

  /** Returns where each name first stands in a list. */
  static Map<String, Integer> places(List<String> names) {
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      places.putIfAbsent(names.get(i), i);
    }
    return places;
  }

  private Optional<Rig> rig(String path) {
    return rigs.computeIfAbsent(
        path,
        key ->
            stage
                .prim(path)
                .filter(prim -> prim.type().equals("Skeleton") && prim.isPresent())
                .map(
                    prim ->
                        new Rig(
                            prim,
                            prim.property("joints").texts(),
                            prim.property("bindTransforms").numbers(),
                            stage
                                .prim(Inherited.of(prim).animation())
                                .filter(source -> source.type().equals("SkelAnimation")))));
  }

  /** Adds a skeleton's joints below its branch. */
  void addJoints(Branch skeleton, Prim prim) throws CompileException {
    Rig rig = rig(prim.path).orElse(null);
    if (rig == null) {
      return;
    }
    skeleton.joint = rig.key(-1);
    Map<String, Integer> places = places(rig.joints);
    Map<String, Integer> animated = places(channel(rig, "joints").texts());
    List<Property> parts =
        Stream.of("translations", "rotations", "scales").map(name -> channel(rig, name)).toList();
    double[] times = motion.times(parts);
    Numbers rests = prim.property("restTransforms").numbers();
    int moved = parts.get(1).heldAt(motion.start).size() / 4;

    // A parent comes before its children, and is complete only after them.
    List<Deque<Branch>> below = new ArrayList<>();
    IntStream.rangeClosed(0, rig.joints.size()).forEach(i -> below.add(new ArrayDeque<>()));
    for (int joint = rig.joints.size() - 1; joint >= 0; joint--) {
      String path = rig.joints.get(joint);
      int parent = parentOf(path, places);
      parent = parent < joint ? parent : -1;
      Branch branch = new Branch(path.substring(path.lastIndexOf('/') + 1));
      branch.joint = rig.key(joint);
      int index = animated.getOrDefault(path, moved);
      if (index < moved) {
        motion.move(
            branch,
            times,
            time ->
                Motion.trs(
                    parts.get(0).element(time, index, 3),
                    parts.get(1).element(time, index, 4),
                    parts.get(2).element(time, index, 3)));
      } else {
        Matrix4d rest =
            16 * joint < rests.size()
                ? matrix(rests.element(joint, 16))
                : (parent < 0 ? new Matrix4d() : rig.bind(parent).invertAffine())
                    .mul(rig.bind(joint));
        branch.place = Transforms.of(rest.get(new double[16]), false);
      }
      for (Branch child : below.get(joint + 1)) {
        branch.add(child);
      }
      below.get(parent + 1).addFirst(branch);
    }
    for (Branch root : below.get(0)) {
      skeleton.add(root);
    }
  }

  /** A joint's parent is its nearest ancestor that is listed. */
  private static int parentOf(String path, Map<String, Integer> places) {
    for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      Integer parent = places.get(path.substring(0, end));
      if (parent != null) {
        return parent;
      }
    }
    return -1;
  }

  private static Property channel(Rig rig, String name) {
    return rig.animation.map(prim -> prim.property(name)).orElse(Property.NONE);
  }

  private Optional<Rig> boundTo(Inherited own) {
    return own.inSkeletonRoot() ? rig(own.skeleton()) : Optional.empty();
  }

  BlendShapes morphsOf(Prim mesh, Inherited own) {
    Optional<Rig> rig = boundTo(own);
    return new BlendShapes(
        stage,
        motion,
        mesh,
        rig.map(found -> channel(found, "blendShapes").texts()).orElse(List.of()),
        rig.map(found -> channel(found, "blendShapeWeights")).orElse(Property.NONE));
  }

  Optional<Skin> skinOf(Prim mesh, Inherited own) {
    Rig rig = boundTo(own).orElse(null);
    if (rig == null
        || !own.primvar("skel:jointIndices").hasNumbers()
        || !own.primvar("skel:jointWeights").hasNumbers()) {
      return Optional.empty();
    }
    int count = rig.joints.size();
    Matrix4d fromMesh =
        matrix(own.primvar("skel:geomBindTransform").values().numbers().element(0, 16));
    List<String> joints = new ArrayList<>();
    float[] binds = new float[16 * (count + 1)];
    for (int joint = 0; joint <= count; joint++) {
      joints.add(rig.key(joint < count ? joint : -1));
      Matrix4d bind = joint < count ? rig.bind(joint) : new Matrix4d();
      (bind.determinantAffine() == 0 ? new Matrix4d() : bind.invertAffine())
          .mul(fromMesh)
          .get(binds, 16 * joint);
    }
    List<String> named = List.of();
    for (Prim above = mesh; above != null && named.isEmpty(); above = above.parent) {
      named = above.property("skel:joints").texts();
    }
    Map<String, Integer> places = places(rig.joints);
    return Optional.of(
        new Skin(
            joints,
            binds,
            Stream.concat(
                    (named.isEmpty() ? rig.joints : named)
                        .stream().map(name -> places.getOrDefault(name, count)),
                    Stream.of(count))
                .toList()));
  }

  Influences influences(Prim mesh, Inherited own, Skin skin, int points) {
    Primvar indices = own.primvar("skel:jointIndices");
    int each = Math.max(1, (int) indices.values().metadata("elementSize", 1));
    float[] joints = indices.flattened(each);
    float[] weights = own.primvar("skel:jointWeights").flattened(each);
    int given = Math.min(joints.length, weights.length) / each;
    if (given < (indices.isConstant() ? 1 : points)) {
      notes.fault(mesh, "has too few joint weights, so some of its points do not move");
    }
    Influences influences = new Influences(points);
    for (int point = 0; point < points; point++) {
      int element = indices.isConstant() ? 0 : point;
      for (int i = element * each; element < given && i < (element + 1) * each; i++) {
        if (joints[i] >= 0 && joints[i] < skin.order.size()) {
          influences.add(point, skin.order.get((int) joints[i]), weights[i]);
        }
      }
    }
    influences.bindLooseVerticesTo(skin.joints.size() - 1);
    return influences;
  }
}
