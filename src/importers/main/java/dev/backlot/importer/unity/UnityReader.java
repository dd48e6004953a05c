package dev.backlot.importer.unity;

import dev.backlot.base.Disk;
import dev.backlot.importer.assembly.ImportedModel;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.assembly.Nesting;
import dev.backlot.importer.assembly.SharedMesh;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads a prefab, a scene or a material, and each file that it leads to once. */
public final class UnityReader {
  final SceneBuilder scene;
  final UnityMaterials materials;

  /** The kinds of object that were met and are not drawn. */
  final Set<String> undrawn = new TreeSet<>();

  private final UnityFiles files;
  private final Nesting<Prefab> prefabs;
  private final Map<Long, Optional<SharedMesh>> builtIn = new HashMap<>();

  private UnityReader(SceneBuilder scene) {
    this.scene = scene;
    scene.textures().defer(false);
    files = new UnityFiles(scene);
    materials = new UnityMaterials(scene, files);
    prefabs = new Nesting<>(scene);
  }

  public static void read(SceneBuilder scene) throws IOException {
    UnityReader reader = new UnityReader(scene);
    Path source = scene.job().source();
    if (Disk.extension(source).equals("mat")) {
      reader.materials.in(source).showOnBall(scene);
      return;
    }
    reader
        .prefabs
        .get(source, file -> new PrefabFile(reader, file).read())
        .orElseThrow()
        .assembly
        .write();
    if (!reader.undrawn.isEmpty()) {
      scene.warn("These are not drawn: " + String.join(", ", reader.undrawn) + ".");
    }
  }

  /** Returns the prefab, the model or the asset that a reference leads into. */
  Optional<Prefab> fileOf(Tree reference) throws IOException {
    Path file = files.fileOf(reference, "a model or a prefab").orElse(null);
    return file == null
        ? Optional.empty()
        : prefabs.get(
            file,
            found ->
                Disk.extension(found).matches("prefab|unity|asset|mesh")
                    ? new PrefabFile(this, found).read()
                    : model(found, files.metaOf(reference, "").orElseThrow()));
  }

  private Prefab model(Path file, Path meta) throws IOException {
    UnityImport rules = new UnityImport(scene, meta, files, materials);
    return ModelIds.of(new ImportedModel(scene, scene.nested(file, true), rules), rules.settings);
  }

  @Nullable SharedMesh mesh(Tree reference, Prefab own) throws IOException {
    long id = UnityObject.id(reference);
    if (id == 0 || UnityFiles.isBuiltIn(reference)) {
      return builtIn.computeIfAbsent(id, UnityMeshes::builtIn).orElse(null);
    }
    Prefab holder = reference.text("guid").isEmpty() ? own : fileOf(reference).orElse(null);
    if (holder != null && !holder.meshes.containsKey(id)) {
      scene.warn(
          "A mesh is left out, because "
              + files.fileOf(reference, "").map(Disk::name).orElse("the file")
              + " has none under its id, "
              + reference.text("fileID")
              + ".");
    }
    return holder == null ? null : holder.meshes.get(id);
  }

  Look.Source look(Tree reference, Prefab own) {
    return () -> {
      Path file =
          UnityMaterials.isDefault(reference)
              ? null
              : files.fileOf(reference, "a material").orElse(null);
      if (file != null && Disk.extension(file).equals("mat")) {
        return materials.in(file);
      }
      Optional<Prefab> holder =
          file != null
              ? fileOf(reference)
              : Optional.of(own).filter(any -> reference.text("guid").isEmpty());
      return holder
          .map(found -> found.looks.get(UnityObject.id(reference)))
          .orElse(() -> Look.PLAIN)
          .get();
    };
  }
}
