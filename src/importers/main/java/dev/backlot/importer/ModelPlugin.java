package dev.backlot.importer;

import dev.backlot.base.EngineProject;
import dev.backlot.compiler.Job;
import dev.backlot.format.ModelFile;
import dev.backlot.importer.assembly.ImportedModel;
import dev.backlot.importer.godot.GodotImport;
import dev.backlot.importer.reduce.LevelsOfDetail;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Signature;
import dev.backlot.importer.unity.UnityImport;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles models of every format that Backlot reads. */
public final class ModelPlugin extends BuiltInPlugin {
  public ModelPlugin() {
    super(
        "model",
        8,
        ModelFile.EXTENSION,
        Stream.of(ModelFormat.values())
            .flatMap(format -> format.types().keySet().stream())
            .collect(Collectors.joining(" ")));
  }

  @Override
  public List<Argument> arguments() {
    return List.of(
        new Argument(
            "normals",
            "auto",
            "auto|flat|smooth",
            "What faces without normals get: what their format implies, flat normals, or smooth"
                + " ones with hard edges above 40 degrees"),
        new Argument(
            "box-tree", "false", "true|false", "Stores trees of bounding boxes, for casting rays"),
        new Argument(
            "lods",
            "0",
            "[0-" + LevelsOfDetail.MOST + "]",
            "How many lower levels of detail to add"),
        new Argument(
            "scale",
            "1",
            "(?=.*[1-9])\\d{1,9}(\\.\\d{1,12})?",
            "A factor for its vertices, bones and clips"),
        new Argument(
            "pivot",
            "keep",
            "keep|bottom|centre",
            "Puts the origin in the middle of its box's floor, or of its box"),
        new Argument("variant", "", ".*", "USD's variants, as set=variant, parted by commas"),
        new Argument(
            "draft",
            "false",
            "true|false",
            "Leaves out what one picture does not need: the stand-in, the order for a GPU's caches, and unused tangents"));
  }

  @Override
  void read(Job job) throws IOException {
    try (SceneBuilder scene = new SceneBuilder(job, ModelPlugin::fill)) {
      Optional<ImportedModel.Rules> engine =
          EngineProject.isOwnFile(job.source()) ? Optional.empty() : UnityImport.beside(scene);
      engine =
          engine.isPresent() || EngineProject.isOwnFile(job.source())
              ? engine
              : GodotImport.beside(scene);
      fill(scene);
      if (engine.isPresent()) {
        engine.get().applyTo(scene);
      }
      scene.write();
    }
  }

  private static void fill(SceneBuilder scene) throws IOException {
    Signature file = Signature.of(scene.job().source());
    if (file.extension().equals("blend")) {
      scene.readInstead(BlenderPlugin.convert(scene.job()));
    } else {
      ModelFormat.of(file).reader.read(scene, file);
    }
  }
}
