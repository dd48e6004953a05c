package dev.backlot.importer.godot;

import dev.backlot.base.Disk;
import dev.backlot.importer.assembly.Assembly;
import dev.backlot.importer.assembly.ImportedModel;
import dev.backlot.importer.assembly.Nesting;
import dev.backlot.importer.assembly.SceneObject;
import dev.backlot.importer.assembly.SharedMesh;
import dev.backlot.importer.godot.GodotFile.Resource;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Reads a scene or a resource, and each file that it leads to once. */
public final class GodotReader {
  final SceneBuilder scene;
  final GodotFiles files;
  final GodotMaterials materials;

  /** The kinds of node that were met and are not drawn. */
  final Set<String> undrawn = new TreeSet<>();

  private final GodotMeshes meshes;
  private final Nesting<Assembly> scenes;

  private GodotReader(SceneBuilder scene) {
    this.scene = scene;
    scene.textures().defer(false);
    files = new GodotFiles(scene);
    materials = new GodotMaterials(files);
    meshes = new GodotMeshes(scene, materials);
    scenes = new Nesting<>(scene);
  }

  public static void read(SceneBuilder scene) throws IOException {
    GodotReader reader = new GodotReader(scene);
    Resource resource = reader.files.text(scene.job().source()).orElseThrow().main().orElse(null);
    if (resource == null) {
      reader.scene(scene.job().source()).orElseThrow().write();
    } else if (GodotMaterials.isOne(resource)) {
      reader.materials.of(Optional.of(resource)).showOnBall(scene);
    } else {
      SceneObject only = new SceneObject(resource.name());
      only.mesh = resource.type().endsWith("Mesh") ? reader.meshes.of(resource).orElse(null) : null;
      Assembly assembly = new Assembly(scene);
      assembly.add(only);
      assembly.write();
    }
    if (!reader.undrawn.isEmpty()) {
      scene.warn("These are not drawn: " + String.join(", ", reader.undrawn) + ".");
    }
  }

  /** Returns the objects of a scene or a model. */
  Optional<Assembly> scene(Path path) throws IOException {
    if (!Disk.extension(path).matches("tscn|escn|scn|res|tres")) {
      return scenes.get(path, this::model);
    }
    Optional<GodotFile> text = files.text(path).filter(file -> !file.nodes.isEmpty());
    return text.isEmpty()
        ? Optional.empty()
        : scenes.get(path, file -> new SceneFile(this, text.get()).read());
  }

  private Assembly model(Path path) throws IOException {
    GodotImport rules = GodotImport.of(files, materials, path);
    Assembly assembly = new ImportedModel(scene, scene.nested(path, false), rules).assembly;
    for (int i = 1; i < assembly.size(); i++) {
      assembly.get(i).removed |= rules.leavesOut(assembly.get(i).name);
      assembly.get(i).meshHidden |= rules.hidesMesh(assembly.get(i).name);
    }
    return assembly;
  }

  /** Godot imports an OBJ file as one mesh. */
  Optional<SharedMesh> mesh(Tree reference, GodotFile from) throws IOException {
    Optional<Path> obj =
        from.outer(reference)
            .flatMap(heading -> files.find(files.place(heading, from)))
            .filter(file -> Disk.extension(file).equals("obj"));
    if (obj.isPresent()) {
      return scene(obj.get()).map(Assembly::asOneMesh);
    }
    Optional<Resource> resource = files.resource(reference, from);
    return resource.isEmpty() ? Optional.empty() : meshes.of(resource.get());
  }
}
