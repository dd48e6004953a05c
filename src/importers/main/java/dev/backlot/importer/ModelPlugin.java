package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.format.ModelFile;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles models of every format that Backlot reads. */
public final class ModelPlugin extends BuiltInPlugin {
  public ModelPlugin() {
    super(
        "model",
        5,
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
            "box-tree", "false", "true|false", "Stores trees of bounding boxes, for casting rays"));
  }

  @Override
  void read(Job job) throws IOException {
    Signature file = Signature.of(job.source());
    try (SceneBuilder scene = new SceneBuilder(job)) {
      ModelFormat.of(file).reader.read(scene, file);
      scene.write();
    }
  }
}
