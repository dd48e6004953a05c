package dev.backlot.importer.assembly;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Node;
import dev.backlot.format.Transform;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Matrix4dc;

/** Turns an assembly into nodes, meshes, skins and clips. Objects that look alike share a mesh. */
final class AssemblyWriter {
  /** A crowd's clips would be larger than the crowd. */
  private static final int MOST_CHANNELS = 200_000;

  private final Assembly assembly;
  private final SceneBuilder scene;
  private final Map<Integer, List<Integer>> children = new HashMap<>();
  private final BitSet animated = new BitSet();
  private final int[] nodes;
  private final int[] meshNodes;
  private final Map<Material, Integer> materials = new HashMap<>();
  private final Map<List<Object>, Integer> shapes = new HashMap<>();

  AssemblyWriter(Assembly assembly, SceneBuilder scene) {
    this.assembly = assembly;
    this.scene = scene;
    nodes = new int[assembly.size()];
    meshNodes = new int[assembly.size()];
    Arrays.fill(nodes, -1);
    Arrays.fill(meshNodes, -1);
    for (int i = 0; i < nodes.length; i++) {
      children.computeIfAbsent(assembly.get(i).parent, key -> new ArrayList<>()).add(i);
    }
  }

  void write() throws IOException {
    List<Assembly.Animated> played = played();
    for (int root : children.getOrDefault(-1, List.of())) {
      add(root, -1, Frames.SAME);
    }
    for (int i = 0; i < nodes.length; i++) {
      SceneObject object = assembly.get(i);
      if (nodes[i] < 0 && !object.removed && isInCycle(i)) {
        throw Faults.damaged(Faults.quote(object.name) + " is its own ancestor.");
      } else if (meshNodes[i] >= 0 && isSkinned(object)) {
        addSkin(object, meshNodes[i]);
      }
    }
    addClips(played);
  }

  private boolean isInCycle(int object) {
    int at = object;
    for (int depth = 0;
        at >= 0 && !assembly.get(at).removed && depth <= scene.job().limits().nodeDepth();
        depth++) {
      at = assembly.get(at).parent;
    }
    return at >= 0 && !assembly.get(at).removed;
  }

  private List<Assembly.Animated> played() {
    List<Assembly.Animated> played = new ArrayList<>();
    int channels = 0;
    for (Assembly.Animated model : assembly.animated) {
      if (channels > MOST_CHANNELS) {
        scene.warn(
            "The scene has too many animated models, so only the first "
                + Faults.count(played.size())
                + " move.");
        break;
      }
      played.add(model);
      for (Clip clip : model.clips()) {
        channels += clip.channels().size();
        clip.channels().stream()
            .filter(channel -> channel.property().moves())
            .forEach(channel -> animated.set(model.first() + channel.target()));
      }
    }
    return played;
  }

  private static boolean isSkinned(SceneObject object) {
    return object.mesh != null
        && !object.bones.isEmpty()
        && object.bones.size() == object.mesh.joints.size();
  }

  /** An object of the scene's own takes its mesh's frame, and so needs no second node for it. */
  private static Matrix4dc frameOf(SceneObject object) {
    return object.fromModel
            || object.mesh == null
            || isSkinned(object)
            || object.mesh.toEngine.determinantAffine() == 0
        ? object.frame
        : object.mesh.toEngine;
  }

  private void add(int index, int parent, Matrix4dc above) throws IOException {
    SceneObject object = assembly.get(index);
    if (object.removed) {
      return;
    }
    Matrix4dc frame = frameOf(object);
    Transform place =
        object.inFile != null
            ? object.inFile
            : Frames.areSame(above, Frames.SAME)
                    && Frames.areSame(frame, Frames.SAME)
                    && !animated.get(index)
                ? object.place()
                : Frames.transform(
                    Frames.inverse(above).mul(Frames.matrix(object.place())).mul(frame),
                    animated.get(index));
    List<Integer> below = children.getOrDefault(index, List.of());
    int shape = shapeOf(object);
    boolean apart =
        shape >= 0
            && ((!isSkinned(object)
                    && !Frames.areSame(frame, Objects.requireNonNull(object.mesh).toEngine))
                || (object.meshHidden && !below.isEmpty()));
    nodes[index] =
        scene.add(
            new Node(
                object.name,
                parent,
                place,
                apart ? -1 : shape,
                -1,
                object.hidden || (shape >= 0 && !apart && object.meshHidden),
                apart ? Node.Level.NONE : object.level,
                Map.of()));
    meshNodes[index] =
        shape < 0
            ? -1
            : !apart
                ? nodes[index]
                : scene.add(
                    new Node(
                        object.name + " mesh",
                        nodes[index],
                        Frames.transform(
                            Frames.inverse(frame).mul(Objects.requireNonNull(object.mesh).toEngine),
                            false),
                        shape,
                        -1,
                        object.meshHidden,
                        object.level,
                        Map.of()));
    for (int child : below) {
      add(child, nodes[index], frame);
    }
  }

  /** Returns -1 if it draws nothing. */
  private int shapeOf(SceneObject object) throws IOException {
    SharedMesh mesh = object.mesh;
    if (mesh == null || Math.min(object.drawnParts, mesh.looks.size()) <= 0) {
      return -1;
    }
    List<Integer> worn = new ArrayList<>();
    List<Boolean> tinted = new ArrayList<>();
    for (int part = 0; part < Math.min(object.drawnParts, mesh.looks.size()); part++) {
      Look look = object.looks.getOrDefault(part, mesh.looks.get(part)).get();
      worn.add(materials.computeIfAbsent(look.material(), scene::add));
      tinted.add(look.vertexColours());
    }
    return shapes.computeIfAbsent(
        List.of(mesh.shape, worn, tinted, object.weights),
        key -> {
          List<Mesh.Morph> morphs = new ArrayList<>();
          mesh.shape
              .morphs()
              .forEach(
                  own ->
                      morphs.add(
                          new Mesh.Morph(
                              own.name(),
                              object.weights.getOrDefault(morphs.size(), own.weight()))));
          return scene.add(
              new Shape(
                  mesh.shape.name(),
                  IntStream.range(0, worn.size())
                      .mapToObj(
                          part ->
                              mesh.shape
                                  .parts()
                                  .get(part)
                                  .with(worn.get(part), tinted.get(part))
                                  .withoutVariants())
                      .toList(),
                  morphs,
                  mesh.shape.metadata()));
        });
  }

  private void addSkin(SceneObject object, int node) throws CompileException {
    List<SharedMesh.Joint> joints = Objects.requireNonNull(object.mesh).joints;
    if (object.bones.stream().anyMatch(bone -> nodes[bone] < 0)) {
      scene.warn(
          Faults.quote(object.name) + " has lost some of its bones, and is drawn as it was bound.");
      return;
    }
    float[] binds = new float[16 * joints.size()];
    for (int i = 0; i < joints.size(); i++) {
      Frames.inverse(frameOf(assembly.get(object.bones.get(i))))
          .mul(joints.get(i).inverseBind())
          .get(binds, 16 * i);
    }
    int skin = scene.addSkin(object.bones.stream().map(bone -> nodes[bone]).toList(), binds);
    scene.change(node, own -> own.withMesh(own.mesh(), skin));
  }

  /**
   * Models play their clips of the same name together. One that the scene has placed stays there.
   */
  private void addClips(List<Assembly.Animated> played) {
    Map<String, List<Clip.Channel>> clips = new LinkedHashMap<>();
    for (Assembly.Animated model : played) {
      for (Clip clip : model.clips()) {
        for (Clip.Channel channel :
            clip.channels().stream()
                .filter(own -> own.property() != Clip.Property.MATERIAL)
                .toList()) {
          boolean morphs = channel.property() == Clip.Property.WEIGHTS;
          int index =
              model.first()
                  + (morphs
                      ? model.helpers().getOrDefault(channel.target(), channel.target())
                      : channel.target());
          SceneObject object = assembly.get(index);
          int node = morphs ? meshNodes[index] : nodes[index];
          boolean fits =
              node >= 0
                  && (morphs
                      ? Objects.requireNonNull(object.mesh).shape.morphs().size() == channel.width()
                      : !object.standsForRoot);
          if (fits) {
            clips.computeIfAbsent(clip.name(), name -> new ArrayList<>()).add(channel.on(node));
          }
        }
      }
    }
    clips.forEach(scene::addClip);
  }
}
