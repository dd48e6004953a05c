package dev.backlot.importer.unity;

import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.compiler.Job;
import dev.backlot.format.Material;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.importer.assembly.ImportedModel;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/** What a model's .meta says: its scale, and which materials it wears. */
public final class UnityImport implements ImportedModel.Rules {
  private static final int BY_TEXTURE = 0;
  private static final int BY_MODEL_AND_MATERIAL = 2;
  private static final int EVERYWHERE = 2;

  final Tree settings;
  private final Job job;
  private final Path model;
  private final UnityFiles files;
  private final UnityMaterials materials;

  UnityImport(SceneBuilder scene, Path meta, UnityFiles files, UnityMaterials materials)
      throws IOException {
    job = scene.job();
    model = EngineProject.described(meta);
    settings = files.settings(meta);
    this.files = files;
    this.materials = materials;
  }

  /** Returns the settings of the job's source, if it has any. */
  public static Optional<ImportedModel.Rules> beside(SceneBuilder scene) throws IOException {
    String name = "exact:" + Disk.name(scene.job().source()) + ".meta";
    Optional<Path> meta =
        scene.job().exists(name, scene.job().source())
            ? scene.job().find(name, scene.job().source())
            : Optional.empty();
    if (meta.isEmpty()) {
      return Optional.empty();
    }
    UnityFiles files = new UnityFiles(scene);
    scene.textures().defer(true);
    return Optional.of(new UnityImport(scene, meta.get(), files, new UnityMaterials(scene, files)));
  }

  @Override
  public double scale(SceneBuilder file) {
    Tree meshes = settings.get("meshes");
    double unit =
        file.model.metresPerUnit > 0 && (!meshes.exists() || meshes.flag("useFileScale", false))
            ? file.model.metresPerUnit
            : 1;
    double scale = unit * meshes.number("globalScale", 1);
    return scale > 0 && Double.isFinite(scale) ? scale : unit;
  }

  /** An object's origin is its pivot. A .blend file's objects keep Blender's Z as their up. */
  @Override
  public Matrix4dc frame(SceneBuilder file, int node) {
    Vec3 pivot = file.pivots.getOrDefault(node, Vec3.ZERO);
    return Disk.extension(model).equals("blend")
        ? new Matrix4d().rotationX(Math.PI / 2)
        : new Matrix4d().translation(-pivot.x(), -pivot.y(), -pivot.z());
  }

  @Override
  public List<Geometry> inOrder(List<Geometry> parts) {
    return parts.stream()
        .filter(part -> part.topology == Primitive.Topology.TRIANGLES)
        .sorted(Comparator.comparingInt(part -> part.firstFace))
        .toList();
  }

  /** Unity makes a group of levels of detail from names that end in _LOD0, _LOD1 and so on. */
  static boolean isLowerLevel(Node node) {
    return node.level().index() > 0 && node.name().matches("(?s).*_LOD\\d+");
  }

  @Override
  public void applyTo(SceneBuilder file) throws IOException {
    ImportedModel.Rules.super.applyTo(file);
    if (file.model.nodes.stream().anyMatch(node -> node.level().index() == 0)) {
      file.model.nodes.replaceAll(node -> node.withHidden(node.hidden() || isLowerLevel(node)));
    }
  }

  @Override
  public Optional<Look> replacement(SceneBuilder file, Material own) throws IOException {
    Tree rules = settings.get("materials");
    if (rules.get("materialImportMode", "importMaterials").number(1) == 0) {
      return Optional.of(Look.PLAIN);
    }
    String name = own.name().equals("Default") && own.textures().isEmpty() ? "No Name" : own.name();
    TextureBinding base = own.textures().get(Material.Slot.BASE_COLOUR);
    int naming = rules.whole("materialName", BY_TEXTURE);
    List<String> names =
        Stream.concat(
                Stream.ofNullable(naming == BY_TEXTURE ? base : null)
                    .map(map -> Disk.stem(file.textures().nameOf(map.texture()))),
                Stream.of(
                    naming == BY_MODEL_AND_MATERIAL
                        ? Disk.stem(Disk.name(model)) + "-" + name
                        : name))
            .toList();
    Optional<Tree> mapped =
        settings.get("externalObjects").items().stream()
            .filter(
                pair ->
                    pair.get("first").text("type").endsWith(":Material")
                        && pair.get("first").text("name").equals(name))
            .map(pair -> pair.get("second"))
            .filter(reference -> UnityObject.id(reference) != 0)
            .findFirst();
    if (mapped.filter(UnityMaterials::isDefault).isPresent()) {
      return Optional.of(Look.PLAIN);
    }
    Optional<Path> found =
        mapped.isPresent()
            ? files.fileOf(mapped.get(), "the material " + name)
            : rules.exists() && rules.whole("materialLocation", 0) == 0
                ? names.stream()
                    .flatMap(each -> search(each, rules.whole("materialSearch", 1)))
                    .filter(place -> job.exists(place, model))
                    .findFirst()
                    .flatMap(place -> job.find(place, model))
                : Optional.empty();
    return found.filter(path -> Disk.extension(path).equals("mat")).isEmpty()
        ? Optional.empty()
        : Optional.of(materials.in(found.get()));
  }

  /**
   * Returns where a material is looked for by name: in Materials beside the model, then in those
   * above, then anywhere.
   */
  private Stream<String> search(String name, int reach) {
    String file = name.replaceAll("[\\\\/:*?\"<>|]", "_") + ".mat";
    List<String> folders =
        Stream.iterate(model.getParent(), Objects::nonNull, Path::getParent)
            .map(Disk::name)
            .toList();
    int levels = reach == 0 ? 0 : folders.contains("Assets") ? folders.indexOf("Assets") : 2;
    return Stream.concat(
        IntStream.rangeClosed(0, levels)
            .mapToObj(up -> "exact:" + "../".repeat(up) + "Materials/" + file),
        Stream.of("named:" + file).filter(any -> reach == EVERYWHERE));
  }
}
