package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.format.ModelFile;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import java.io.IOException;

/** Takes the model formats that Backlot knows and cannot read, so that their files say why. */
public final class UnreadablePlugin extends BuiltInPlugin {
  public UnreadablePlugin() {
    super(
        "unreadable",
        1,
        ModelFile.EXTENSION,
        "usd usda usdc usdz blend max ma mb c4d skp abc step stp");
  }

  @Override
  void read(Job job) throws IOException {
    throw Faults.unsupported(
        switch (Signature.of(job.source()).extension()) {
          case "usd", "usda", "usdc", "usdz" -> convert("a USD scene");
          case "abc" -> convert("an Alembic cache");
          case "step", "stp" ->
              "This is a STEP model, which has surfaces and no mesh. Export it from a CAD program"
                  + " as 3MF or STL.";
          case "blend" -> export("Blender");
          case "max" -> export("3ds Max");
          case "ma", "mb" -> export("Maya");
          case "c4d" -> export("Cinema 4D");
          case "skp" -> export("SketchUp");
          default -> convert("a kind of file");
        });
  }

  private static String convert(String what) {
    return "This is "
        + what
        + ", which Backlot does not read. Convert it to glTF, for example with Blender.";
  }

  private static String export(String program) {
    return "This is a "
        + program
        + " project, which Backlot does not read. Open it in "
        + program
        + " and export it as glTF or FBX.";
  }
}
