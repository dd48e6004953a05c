package dev.backlot.importer.godot;

import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.importer.assembly.Assembly;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.assembly.SceneObject;
import dev.backlot.importer.godot.GodotText.Section;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Builds the objects of one scene, with what it nests and what it changes in that. Object 0 is its
 * root.
 */
final class SceneFile {
  private static final Map<String, String> UNDRAWN =
      Map.of(
          "[CG]PUParticles3D",
          "particles",
          "CSG.*",
          "CSG shapes",
          "GridMap",
          "grid maps",
          "MultiMeshInstance3D",
          "multi-meshes",
          ".*Sprite3D",
          "sprites",
          "Label3D",
          "labels",
          "Decal",
          "decals");
  private static final Pattern SURFACE = Pattern.compile("surface_material_override/(\\d{1,3})");

  /** A mesh has at most so many surfaces. */
  private static final int MOST_SURFACES = 256;

  private final GodotReader reader;
  private final GodotFile file;
  private final Assembly assembly;
  private final NodePaths paths;
  private final Skeletons skeletons;
  private final Map<String, BitSet> undrawn = new TreeMap<>();

  SceneFile(GodotReader reader, GodotFile file) {
    this.reader = reader;
    this.file = file;
    assembly = new Assembly(reader.scene);
    paths = new NodePaths(assembly);
    skeletons = new Skeletons(reader.scene, assembly, paths);
  }

  Assembly read() throws IOException {
    Map<Section, Integer> placed = new LinkedHashMap<>();
    for (Section node : file.nodes) {
      int index = place(node);
      if (index >= 0) {
        change(node, index);
        placed.put(node, index);
      }
    }
    for (Map.Entry<Section, Integer> node : placed.entrySet()) {
      Tree given = node.getKey().properties();
      Optional<GodotFile.Resource> skin = reader.files.resource(given.get("skin"), file);
      List<Tree> path = given.get("skeleton").items();
      skin.ifPresent(
          found ->
              skeletons.bind(
                  assembly.get(node.getValue()),
                  paths.find(node.getValue(), path.isEmpty() ? ".." : path.get(0).text()),
                  found.properties()));
    }
    undrawn.forEach(
        (kind, objects) ->
            objects.stream()
                .filter(this::isVisible)
                .limit(1)
                .forEach(any -> reader.undrawn.add(kind)));
    return assembly;
  }

  private boolean isVisible(int object) {
    return IntStream.iterate(object, at -> at >= 0, at -> assembly.get(at).parent)
        .limit(assembly.size())
        .noneMatch(at -> assembly.get(at).hidden);
  }

  /**
   * Returns the object that a section adds or changes, or -1 if it lies in something that is left
   * out.
   */
  private int place(Section node) throws IOException {
    Tree heading = node.heading();
    boolean root = assembly.size() == 0;
    int parent = root ? -1 : paths.find(0, heading.text("parent"));
    if (!root && !heading.get("type", "instance").exists()) {
      int changed = parent < 0 ? -1 : paths.find(parent, heading.text("name"));
      if (changed < 0
          && node.properties()
              .get("visible", "mesh", "material_override", "surface_material_override/0")
              .exists()) {
        reader.scene.warn(
            "What the scene changes in "
                + Faults.quote(heading.text("name"))
                + " is left out, since no such node was found.");
      }
      return changed;
    } else if (!root && parent < 0) {
      reader.scene.warn(
          Faults.quote(heading.text("name")) + " is left out, since its parent was not found.");
      return -1;
    }
    Optional<Tree> outer = file.outer(heading.get("instance"));
    Optional<Path> nested =
        outer.flatMap(found -> reader.files.find(reader.files.place(found, file)));
    Optional<Assembly> source = nested.isEmpty() ? Optional.empty() : reader.scene(nested.get());
    int bone =
        heading.text("type").equals("BoneAttachment3D")
            ? paths.find(parent, NodePaths.nameInGodot(node.properties().text("bone_name")))
            : -1;
    int index =
        source.isPresent() ? assembly.addCopy(source.get()) : assembly.add(new SceneObject(""));
    assembly.get(index).name = heading.text("name");
    assembly.get(index).parent = bone < 0 ? parent : bone;
    UNDRAWN.forEach(
        (type, kind) ->
            undrawn
                .computeIfAbsent(kind, key -> new BitSet())
                .set(index, heading.text("type").matches(type)));
    return index;
  }

  private void change(Section node, int index) throws IOException {
    String type = node.heading().text("type");
    Tree given = node.properties();
    SceneObject object = assembly.get(index);
    if (type.equals("Skeleton3D")) {
      skeletons.define(index, given);
    } else {
      skeletons.pose(index, given);
    }
    if (type.isEmpty()
        && !node.heading().get("instance").exists()
        && NodePaths.isImportedSkeleton(node.heading().text("name"))) {
      // The object is the one above the skeleton, which has no place of its own.
      return;
    }
    if (given.get("transform").tag().equals("Transform3D") && !type.equals("BoneAttachment3D")) {
      object.move(transform(given.get("transform")));
    }
    // A 3D node shows whatever a 2D one above it does.
    object.hidden = type.matches("|.*3D|GridMap|Decal") && !given.flag("visible", !object.hidden);
    object.meshHidden |=
        given.whole("cast_shadow", 1) == 3 || given.number("visibility_range_begin", 0) > 0;
    if (given.members().stream().anyMatch(property -> property.getKey().equals("mesh"))
        && (type.matches("MeshInstance3D|SoftBody3D") || (type.isEmpty() && object.mesh != null))) {
      object.mesh = reader.mesh(given.get("mesh"), file).orElse(null);
      object.bones = List.of();
    }
    dress(object, given);
  }

  private void dress(SceneObject object, Tree given) {
    for (Map.Entry<String, Tree> property : given.members()) {
      Matcher surface = SURFACE.matcher(property.getKey());
      if (surface.matches()
          && property.getValue().exists()
          && !object.looks.containsKey(MOST_SURFACES)) {
        object.setLook(
            Integer.parseInt(surface.group(1)), reader.materials.source(property.getValue(), file));
      } else if (property.getKey().startsWith("blend_shapes/") && object.mesh != null) {
        object.setWeight(
            object.mesh.morphNames().indexOf(property.getKey().substring("blend_shapes/".length())),
            property.getValue().number(0));
      }
    }
    if (given.get("material_override").exists() && object.mesh != null) {
      // It goes before any surface's, also one that an outer scene sets. The entry past the last
      // says so.
      Look.Source all = reader.materials.source(given.get("material_override"), file);
      object.looks =
          IntStream.concat(
                  IntStream.range(0, object.mesh.looks().size()), IntStream.of(MOST_SURFACES))
              .distinct()
              .boxed()
              .collect(Collectors.toMap(part -> part, part -> all));
    }
  }

  /** Godot writes the matrix row by row, and then the origin. */
  static Transform transform(Tree written) {
    double[] m = written.numbers(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    return new Transform.Matrix(
        new Vec3(m[0], m[3], m[6]),
        new Vec3(m[1], m[4], m[7]),
        new Vec3(m[2], m[5], m[8]),
        new Vec3(m[9], m[10], m[11]));
  }
}
