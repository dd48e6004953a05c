package dev.backlot.importer.godot;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.format.Material;
import dev.backlot.format.Node;
import dev.backlot.importer.assembly.ImportedModel;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a model's .import says: its scale, and which materials are replaced. */
public final class GodotImport implements ImportedModel.Rules {
  /** Endings of a node's name that leave no mesh to draw. */
  private static final Pattern UNDRAWN =
      Pattern.compile(
          "(?i).*([-_](colonly|convcolonly|navmesh|occonly)|\\$(colonly|convcolonly|navmesh|occonly).*)[\\d._]*");

  private static final Pattern LEFT_OUT = Pattern.compile("(?i).*([-_]noimp|\\$noimp.*)[\\d._]*");

  private final GodotFiles files;
  private final GodotMaterials materials;
  private final Path model;
  private final Tree settings;

  private GodotImport(GodotFiles files, GodotMaterials materials, Path model, Tree settings) {
    this.files = files;
    this.materials = materials;
    this.model = model;
    this.settings = settings;
  }

  /** Returns the settings of the job's source, if it has any. */
  public static Optional<ImportedModel.Rules> beside(SceneBuilder scene) throws IOException {
    GodotFiles files = new GodotFiles(scene);
    GodotImport rules = of(files, new GodotMaterials(files), scene.job().source());
    if (!rules.settings.exists()) {
      return Optional.empty();
    }
    scene.textures().defer(false);
    return Optional.of(rules);
  }

  static GodotImport of(GodotFiles files, GodotMaterials materials, Path model) throws IOException {
    Job job = files.scene.job();
    String name = "exact:" + Disk.name(model) + ".import";
    Optional<Path> sidecar = job.exists(name, model) ? job.find(name, model) : Optional.empty();
    Tree settings = Tree.NONE;
    try {
      for (GodotText.Section section :
          GodotText.parse(sidecar.isEmpty() ? "" : Tree.textOf(sidecar.get(), job.limits()))) {
        settings = section.kind().equals("params") ? section.properties() : settings;
      }
    } catch (CompileException e) {
      files.scene.warn(Disk.name(model) + ".import is not read. " + e.getMessage());
    }
    return new GodotImport(files, materials, model, settings);
  }

  @Override
  public double scale(SceneBuilder file) {
    double scale = settings.number("nodes/root_scale", settings.get("scale_mesh").vector(1).x());
    return scale > 0 && Double.isFinite(scale) && scale != 1 ? scale * unit(file) : unit(file);
  }

  private static double unit(SceneBuilder file) {
    return file.model.metresPerUnit > 0 ? file.model.metresPerUnit : 1;
  }

  /** Tells whether a node is left out with all below it, by its name or in the import dialog. */
  boolean leavesOut(String name) {
    return (usesHints() && LEFT_OUT.matcher(name).matches())
        || settings.get("_subresources").get("nodes").members().stream()
            .anyMatch(
                node ->
                    node.getValue().flag("import/skip_import", false)
                        && node.getKey()
                            .replaceFirst(".*[:/]", "")
                            .equals(NodePaths.nameInGodot(name)));
  }

  /** Tells whether a node's mesh becomes only a collider or the like. */
  boolean hidesMesh(String name) {
    return usesHints() && UNDRAWN.matcher(name).matches();
  }

  private boolean usesHints() {
    return settings.flag("nodes/use_name_suffixes", true)
        && settings.flag("nodes/use_node_type_suffixes", true);
  }

  @Override
  public void applyTo(SceneBuilder file) throws IOException {
    ImportedModel.Rules.super.applyTo(file);
    Set<Integer> parents = file.model.nodes.stream().map(Node::parent).collect(Collectors.toSet());
    for (int i = 0; i < file.model.nodes.size(); i++) {
      String name = file.model.nodes.get(i).name();
      if (leavesOut(name) || (hidesMesh(name) && !parents.contains(i))) {
        file.change(i, node -> node.withHidden(true));
      }
    }
  }

  @Override
  public Optional<Look> replacement(SceneBuilder file, Material own) throws IOException {
    Tree choice = settings.get("_subresources").get("materials").get(own.name());
    if (!choice.flag("use_external/enabled", false)) {
      return Optional.empty();
    }
    String path = choice.text("use_external/path");
    String fallback = choice.text("use_external/fallback_path");
    Optional<Path> found =
        files.find(
            path.startsWith("uid://")
                ? files.place(path, fallback, model)
                : files.place("", path, model));
    Optional<GodotFile.Resource> material =
        found.isEmpty() ? Optional.empty() : files.text(found.get()).flatMap(GodotFile::main);
    return material.isEmpty() ? Optional.empty() : Optional.of(materials.of(material));
  }
}
