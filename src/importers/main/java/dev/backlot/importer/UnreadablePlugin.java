package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.format.ModelFile;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import java.io.IOException;

/** Takes the model formats that Backlot knows and cannot read, so that their files say why. */
public final class UnreadablePlugin extends BuiltInPlugin {
  public UnreadablePlugin() {
    super("unreadable", 1, ModelFile.EXTENSION, "max ma mb c4d skp step stp abc");
  }

  @Override
  void read(Job job) throws IOException {
    throw Faults.unsupported(
        switch (Signature.of(job.source()).extension()) {
          case "step", "stp" ->
              "This is a STEP model, which has surfaces and no mesh. Export it from a CAD program"
                  + " as 3MF or STL.";

          case "abc" ->
              "This is an Alembic cache, which Backlot does not read. Open it in Blender, Maya or Houdini and export it as USD or glTF.";
          case "max" -> export("3ds Max");
          case "ma", "mb" -> export("Maya");
          case "c4d" -> export("Cinema 4D");
          default -> export("SketchUp");
        });
  }

  private static String export(String program) {
    return "This is a "
        + program
        + " project, which Backlot does not read. Open it in "
        + program
        + " and export it as glTF or FBX.";
  }
}
