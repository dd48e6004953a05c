package dev.backlot.importer.libgdx;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Node;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.importer.assembly.Frames;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Phong;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import dev.backlot.importer.scene.Transforms;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads libGDX's own model format, as text or binary. */
public final class G3dReader {
  private static final Map<String, Slot> SLOTS =
      Map.of(
          "DIFFUSE",
          Slot.BASE_COLOUR,
          "NORMAL",
          Slot.NORMAL,
          "BUMP",
          Slot.NORMAL,
          "EMISSIVE",
          Slot.EMISSIVE);

  private final SceneBuilder scene;
  private final Map<String, Map.Entry<G3dMesh, Tree>> parts = new HashMap<>();
  private final Map<String, Tree> materials = new HashMap<>();
  private final Map<String, Integer> usedMaterials = new HashMap<>();
  private final Map<String, Integer> nodeNumbers = new HashMap<>();
  private final List<Tree> nodes = new ArrayList<>();
  private final Map<List<String>, Integer> shapes = new HashMap<>();

  private G3dReader(SceneBuilder scene) {
    this.scene = scene;
  }

  public static void read(SceneBuilder scene, Signature file) throws IOException {
    Job job = scene.job();
    Faults.checkBuffer(job.limits(), 2 * Files.size(job.source()), "The file");
    boolean binary = file.head().matches("(?s)\\{[sSiI]i?[\\x00-\\x1f].*");
    new G3dReader(scene)
        .convert(
            binary
                ? G3dBinary.parse(Files.readAllBytes(job.source()))
                : G3dJson.parse(Tree.textOf(job.source(), job.limits())));
  }

  private void convert(Tree model) throws IOException {
    scene.conventions(ModelFacts.Up.Y, 0);
    for (Tree mesh : model.get("meshes").items()) {
      G3dMesh vertices = new G3dMesh(mesh);
      mesh.get("parts")
          .items()
          .forEach(part -> parts.put(part.text("id"), Map.entry(vertices, part)));
    }
    for (Tree material : model.get("materials").items()) {
      materials.put(material.text("id"), material);
      material
          .get("textures")
          .items()
          .forEach(map -> scene.textures().mention(map.text("filename"), scene.job().source()));
    }
    addNodes(model.get("nodes"), -1);
    for (int node = 0; node < nodes.size(); node++) {
      addMesh(node, nodes.get(node).get("parts").items());
    }
    for (Tree clip : model.get("animations").items()) {
      addClip(clip);
    }
  }

  private void addNodes(Tree list, int parent) throws CompileException {
    for (Tree node : list.items()) {
      int number = scene.add(new Node(node.text("id"), parent, transform(node), -1, -1));
      nodes.add(node);
      nodeNumbers.putIfAbsent(node.text("id"), number);
      addNodes(node.get("children"), number);
    }
  }

  private static Transform transform(Tree holder) {
    double[] turn = holder.get("rotation").numbers(0, 0, 0, 1);
    return new Transform.Trs(
        holder.get("translation").vector(0),
        Transforms.rotation(turn[0], turn[1], turn[2], turn[3]),
        holder.get("scale").vector(1));
  }

  private static <T> T named(Map<String, T> all, String name, String kind) throws CompileException {
    T found = all.get(name);
    if (found == null) {
      throw Faults.damaged(
          "A node names the " + kind + " " + Faults.quote(name) + ", which the file lacks.");
    }
    return found;
  }

  /** Each part has a few bones of its own. Together they are the node's skin. */
  private void addMesh(int node, List<Tree> uses) throws IOException {
    boolean skinned = uses.stream().anyMatch(use -> !use.get("bones").items().isEmpty());
    List<String> key =
        uses.stream()
            .flatMap(use -> Stream.of(use.text("meshpartid"), use.text("materialid")))
            .toList();
    Map<Map.Entry<Integer, Transform>, Integer> joints = new LinkedHashMap<>();
    if (!uses.isEmpty() && (skinned || !shapes.containsKey(key))) {
      List<Geometry> geometries = new ArrayList<>();
      for (Tree use : uses) {
        IntList own = new IntList();
        for (Tree bone : use.get("bones").items()) {
          own.add(
              joints.computeIfAbsent(
                  Map.entry(named(nodeNumbers, bone.text("node"), "bone"), transform(bone)),
                  bind -> joints.size()));
        }
        Map.Entry<G3dMesh, Tree> part = named(parts, use.text("meshpartid"), "part");
        geometries.add(
            part.getKey()
                .part(part.getValue(), material(use.text("materialid")), own.toArray(), scene));
      }
      shapes.put(
          skinned ? List.of("" + node) : key,
          scene.add(new Shape(nodes.get(node).text("id"), geometries, List.of())));
    }
    float[] binds = new float[16 * joints.size()];
    joints.forEach(
        (bind, joint) -> Frames.matrix(bind.getValue()).invertAffine().get(binds, 16 * joint));
    int skin =
        skinned
            ? scene.addSkin(joints.keySet().stream().map(Map.Entry::getKey).toList(), binds)
            : -1;
    scene.change(
        node,
        own -> own.withMesh(shapes.getOrDefault(skinned ? List.of("" + node) : key, -1), skin));
  }

  private int material(String name) throws CompileException {
    Tree given = named(materials, name, "material");
    return usedMaterials.computeIfAbsent(
        name,
        key -> {
          Phong phong = new Phong();
          phong.diffuse = given.get("diffuse").vector(1);
          phong.specular = given.get("specular").vector(0);
          // Blender's FBX has the diffuse colour as a glow of no strength, and fbx-conv drops the
          // strength.
          phong.emissive =
              given.get("emissive").vector(0).equals(phong.diffuse)
                  ? Vec3.ZERO
                  : given.get("emissive").vector(0);
          phong.exponent = given.number("shininess", 0);
          phong.opacity = given.number("opacity", 1);
          boolean cutOut = false;
          for (Tree map : given.get("textures").items()) {
            String type = map.text("type").toUpperCase(Locale.ROOT);
            Slot slot = SLOTS.get(type);
            cutOut |= type.equals("TRANSPARENCY");
            double[] scale = map.get("uvScaling").numbers(1, 1);
            double[] shift = map.get("uvTranslation").numbers(0, 0);
            if (slot != null) {
              phong.maps.putIfAbsent(
                  slot,
                  TextureBinding.of(
                          scene
                              .textures()
                              .link(map.text("filename"), scene.job().source(), ImageUse.of(slot)))
                      .with(
                          new TextureBinding.UvTransform(
                              scale[0], 0, shift[0], 0, scale[1], shift[1])));
            }
          }
          // Blender writes no opacity where a texture's alpha takes its place.
          if (phong.opacity == 0 && phong.maps.containsKey(Slot.BASE_COLOUR)) {
            phong.opacity = 1;
            cutOut = true;
          }
          Material material = phong.toMaterial(name, scene);
          return scene.add(
              cutOut && material.alpha() == Material.Alpha.OPAQUE
                  ? material.edit(own -> own.alpha = Material.Alpha.MASK)
                  : material);
        });
  }

  /**
   * A bone has keys of its whole transform or, in later files, a list of keys for each property.
   */
  private void addClip(Tree clip) throws CompileException {
    List<Clip.Channel> channels = new ArrayList<>();
    for (Tree bone : clip.get("bones").items()) {
      Integer node = nodeNumbers.get(bone.text("boneId"));
      for (Clip.Property property :
          List.of(Clip.Property.TRANSLATION, Clip.Property.ROTATION, Clip.Property.SCALE)) {
        String name = property.name().toLowerCase(Locale.ROOT);
        int width = property == Clip.Property.ROTATION ? 4 : 3;
        List<Tree> keys =
            bone
                .get("keyframes", property == Clip.Property.SCALE ? "scaling" : name)
                .items()
                .stream()
                .filter(key -> key.get(name, "value").numbers().length >= width)
                .toList();
        float[] times = new float[keys.size()];
        float[] values = new float[width * keys.size()];
        for (int i = 0; i < values.length; i++) {
          times[i / width] = (float) (keys.get(i / width).number("keytime", 0) / 1000);
          values[i] = (float) keys.get(i / width).get(name, "value").numbers()[i % width];
        }
        if (node != null && !keys.isEmpty()) {
          channels.add(scene.channel(node, property, Clip.Interpolation.LINEAR, times, values));
        }
      }
    }
    scene.addClip(clip.text("id"), channels);
  }
}
