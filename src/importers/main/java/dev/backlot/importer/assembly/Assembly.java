package dev.backlot.importer.assembly;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Clip;
import dev.backlot.format.ModelFacts;
import dev.backlot.importer.scene.SceneBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of one file, with a copy of each file that it nests. */
public final class Assembly {
  private final SceneBuilder scene;
  private @Nullable SharedMesh whole;
  final List<SceneObject> objects = new ArrayList<>();
  final List<Animated> animated = new ArrayList<>();

  /**
   * The clips of one copy of a model.
   *
   * @param first the object of the model's first node
   * @param helpers see {@link SceneBuilder#helpers}
   */
  record Animated(List<Clip> clips, int first, Map<Integer, Integer> helpers) {}

  /** Takes the scene that the job writes. */
  public Assembly(SceneBuilder scene) {
    this.scene = scene;
  }

  public int size() {
    return objects.size();
  }

  public SceneObject get(int index) {
    return objects.get(index);
  }

  public int add(SceneObject object) throws CompileException {
    scene.countParts(1);
    objects.add(object);
    return objects.size() - 1;
  }

  /**
   * Adds a copy of another's objects, and returns where they start. Its roots have no parent yet.
   */
  public int addCopy(Assembly other) throws CompileException {
    scene.countParts(other.size());
    int offset = size();
    other.objects.forEach(object -> objects.add(object.copy(offset)));
    other.animated.forEach(
        own -> animated.add(new Animated(own.clips, own.first + offset, own.helpers)));
    return offset;
  }

  /** Gives a skinned mesh the bones that have its joints' names, or else these in order. */
  public void bind(SceneObject object, List<Integer> candidates) {
    List<SharedMesh.Joint> joints = object.mesh == null ? List.of() : object.mesh.joints;
    Map<String, Integer> byName = new HashMap<>();
    candidates.forEach(bone -> byName.putIfAbsent(get(bone).name, bone));
    List<Integer> bones = new ArrayList<>();
    for (int i = 0; i < joints.size() && !candidates.isEmpty(); i++) {
      // What no bone moves follows the mesh's own node, which is among no engine's bones.
      bones.add(
          byName.getOrDefault(joints.get(i).name(), candidates.get(i < candidates.size() ? i : 0)));
    }
    object.bones = bones;
  }

  /** Returns the meshes of a model that has no transforms, as one. */
  public SharedMesh asOneMesh() {
    if (whole == null) {
      whole =
          SharedMesh.joined(
              get(0).name,
              objects.stream().flatMap(object -> Stream.ofNullable(object.mesh)).toList());
    }
    return whole;
  }

  /** Makes this the job's scene, in metres with Y up. */
  public void write() throws IOException {
    scene.conventions(ModelFacts.Up.Y, 1);
    scene.allowBlank();
    new AssemblyWriter(this, scene).write();
  }
}
