package dev.backlot.importer;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Job;
import dev.backlot.format.ModelFile;
import dev.backlot.importer.blender.BlenderRun;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Has the user's own Blender turn a file into glTF, and hands that on. */
public final class BlenderPlugin extends BuiltInPlugin {
  public BlenderPlugin() {
    super("via-blender", 1, ModelFile.EXTENSION, "blend");
  }

  @Override
  public List<Argument> arguments() {
    return new ModelPlugin().arguments();
  }

  @Override
  void read(Job job) throws IOException {
    Path source = job.source();
    if (Stream.of(".meta", ".import")
        .anyMatch(ending -> job.exists("exact:" + Disk.name(source) + ending, source))) {
      // An engine's settings are found by the source's name, which the converted file lacks.
      new ModelPlugin().read(job);
    } else {
      job.convert(convert(job));
    }
  }

  static Path convert(Job job) throws IOException {
    Signature.of(job.source());
    Path blender =
        job.program("blender")
            .orElseThrow(
                () ->
                    Faults.unsupported(
                        "Install Blender to open .blend files. If it is installed, say where in Settings."));
    return new BlenderRun(job).export(blender);
  }
}
