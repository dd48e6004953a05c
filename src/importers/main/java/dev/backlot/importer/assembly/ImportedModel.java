package dev.backlot.importer.assembly;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Material;
import dev.backlot.format.Node;
import dev.backlot.format.Skin;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/**
 * A model as an engine has imported it: in metres, with Y up. Object 0 is a root above the file's
 * nodes, and node N is object N + 1.
 */
public final class ImportedModel {
  public final Assembly assembly;
  public final SceneBuilder file;

  private final Matrix4dc toMetres;
  private final Rules rules;

  /** Where engines differ. */
  public interface Rules {
    /** Returns the metres in one of the file's units. */
    double scale(SceneBuilder file);

    /** Returns what the engine draws in the place of one of the file's materials. */
    Optional<Look> replacement(SceneBuilder file, Material own) throws IOException;

    /**
     * Returns the way from a node's frame in the file to its frame in the engine, but for the
     * scale.
     */
    default Matrix4dc frame(SceneBuilder file, int node) {
      return Frames.SAME;
    }

    /** Returns a mesh's parts in the order by which the engine numbers their materials. */
    default List<Geometry> inOrder(List<Geometry> parts) {
      return parts;
    }

    /** Changes a model that is shown by itself. */
    default void applyTo(SceneBuilder file) throws IOException {
      for (int i = 0; i < file.model.materials.size(); i++) {
        Optional<Look> other = replacement(file, file.material(i));
        if (other.isPresent()) {
          file.replace(i, other.get().material(), other.get().vertexColours());
        }
      }
      file.conventions(file.model.up, scale(file));
    }
  }

  public ImportedModel(SceneBuilder scene, SceneBuilder file, Rules rules) throws CompileException {
    this.file = file;
    this.rules = rules;
    toMetres = new Matrix4d().scaling(rules.scale(file));
    assembly = new Assembly(scene);
    SceneObject root = new SceneObject(file.fileStem());
    root.frame = Frames.upright(file.model.up).mul(toMetres);
    root.fromModel = true;
    assembly.add(root);
    List<Node> nodes = file.model.nodes;
    for (int i = 0; i < nodes.size(); i++) {
      assembly.add(object(i, nodes.get(i)));
    }
    Map<Integer, Look.Source> looks = new HashMap<>();
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i).mesh() >= 0) {
        addMesh(i, nodes.get(i), looks);
      }
    }
    if (!file.model.clips.isEmpty()) {
      assembly.animated.add(new Assembly.Animated(file.model.clips, 1, file.helpers));
    }
  }

  /** Lets the file's only top node stand for the root, which then does nothing. */
  public void makeRoot(int object) {
    assembly.get(0).frame = Frames.SAME;
    assembly.get(object).standsForRoot = true;
    assembly.get(object).move(assembly.get(object).place());
  }

  public Look look(Material own) throws IOException {
    return rules.replacement(file, own).orElse(new Look(own, true));
  }

  private SceneObject object(int index, Node node) {
    SceneObject object = new SceneObject(node.name());
    object.parent = node.parent() + 1;
    object.fromModel = true;
    object.frame = new Matrix4d(toMetres).mul(rules.frame(file, index));
    Matrix4dc above = assembly.get(object.parent).frame;
    Matrix4d place =
        new Matrix4d(above).mul(Frames.matrix(node.transform())).mul(Frames.inverse(object.frame));
    // Splitting the matrix would lose which axis a negative scale is on.
    boolean unturned =
        above.m11() > 0.5 * toMetres.m11() && object.frame.m11() > 0.5 * toMetres.m11();
    object.move(
        unturned && node.transform() instanceof Transform.Trs own
            ? new Transform.Trs(
                new Vec3(place.m30(), place.m31(), place.m32()), own.rotation(), own.scale())
            : Frames.transform(place, false));
    object.inFile = node.transform();
    object.hidden = node.hidden();
    object.level = node.level();
    return object;
  }

  private void addMesh(int index, Node node, Map<Integer, Look.Source> looks) {
    int owner = file.helpers.getOrDefault(index, index);
    SceneObject object = assembly.get(owner + 1);
    assembly.get(index + 1).removed = owner != index;
    Shape shape = file.shape(node.mesh());
    List<Geometry> parts = rules.inOrder(shape.parts());
    List<SharedMesh.Joint> joints = new ArrayList<>();
    if (node.skin() >= 0) {
      Skin skin = file.model.skins.get(node.skin());
      object.bones = skin.joints().stream().map(joint -> joint + 1).toList();
      float[] binds = new float[16 * skin.joints().size()];
      skin.inverseBinds().asFloatBuffer().get(0, binds);
      for (int bone : object.bones) {
        joints.add(
            new SharedMesh.Joint(
                assembly.get(bone).name,
                new Matrix4d(assembly.get(bone).frame)
                    .mul(new Matrix4d().set(binds, 16 * joints.size()))));
      }
    }
    object.mesh =
        new SharedMesh(
            new Shape(shape.name(), parts, shape.morphs(), shape.metadata()),
            parts.stream().map(part -> looks.computeIfAbsent(part.material, this::once)).toList(),
            owner == index
                ? object.frame
                : new Matrix4d(object.frame).mul(Frames.matrix(node.transform())),
            joints);
  }

  private Look.Source once(int material) {
    List<Look> found = new ArrayList<>(1);
    return () -> {
      if (found.isEmpty()) {
        found.add(look(file.material(material)));
      }
      return found.get(0);
    };
  }
}
