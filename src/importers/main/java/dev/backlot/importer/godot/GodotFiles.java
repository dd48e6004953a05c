package dev.backlot.importer.godot;

import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.compiler.Job;
import dev.backlot.importer.assembly.Nesting;
import dev.backlot.importer.godot.GodotFile.Resource;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Follows references between a project's files: by uid as Godot does, and failing that by path. */
final class GodotFiles {
  final SceneBuilder scene;

  private final Nesting<GodotFile> texts;

  /** A reference for the compiler, and the file that it starts from. */
  record Place(String reference, Path from) {}

  GodotFiles(SceneBuilder scene) {
    this.scene = scene;
    texts = new Nesting<>(scene);
  }

  Place place(String uid, String path, Path from) {
    Job job = scene.job();
    String id = path.startsWith("uid://") ? path : uid;
    boolean onlyId = path.isEmpty() || path.equals(id);
    Path declaring = !id.isEmpty() && job.exists(id, from) ? job.find(id, from).orElse(null) : null;
    if (declaring == null) {
      return new Place(onlyId ? id : path, from);
    }
    return new Place("exact:" + Disk.name(EngineProject.described(declaring)), declaring);
  }

  Place place(Tree heading, GodotFile from) {
    return place(heading.text("uid"), heading.text("path"), from.path);
  }

  Optional<Path> find(Place place) {
    return scene.job().find(place.reference, place.from);
  }

  Optional<GodotFile> text(Path path) throws IOException {
    return texts.get(path, file -> new GodotFile(file, scene.job().limits()));
  }

  /** Returns what a property names, in the same file or as a file of its own. */
  Optional<Resource> resource(Tree reference, GodotFile from) throws IOException {
    Optional<Path> file = from.outer(reference).flatMap(heading -> find(place(heading, from)));
    return file.isEmpty() ? from.inner(reference) : text(file.get()).flatMap(GodotFile::main);
  }
}
