package dev.backlot.cli;

import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.UserFolders;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.importer.reduce.Pivot;
import dev.backlot.marks.MarkStore;
import dev.backlot.render.Renderer;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.fit.Export;
import dev.backlot.takeout.fit.Fit;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.takeout.image.ImageForm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code backlot export}. */
@Command(description = "Writes each model as one GLB, in metres with Y up.")
final class ExportCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(names = "--triangles", paramLabel = "N|P%", description = "Draws at most so many.")
  @Nullable String triangles;

  @Option(names = "--lods", paramLabel = "N", description = "Adds so many lower levels of detail.")
  int lods;

  @Option(
      names = "--scale",
      paramLabel = "F",
      description = "Scales the vertices, bones and clips.")
  @Nullable Double scale;

  @Option(names = "--height", paramLabel = "METRES", description = "Scales to this height.")
  @Nullable Double height;

  @Option(
      names = "--pivot",
      paramLabel = "bottom|centre",
      description = "Puts the origin in the middle of the box's floor, or of the box.")
  String pivot = "keep";

  @Option(
      names = "--max-size",
      paramLabel = "N",
      description = "Shrinks images to at most so many pixels a side.")
  @Nullable Integer maxSize;

  @Option(
      names = "--textures",
      paramLabel = "keep|jpeg|webp|ktx2",
      description = "The form of the images.")
  String textures = "keep";

  @Option(names = "--split", description = "Writes each top-level piece as a file of its own.")
  boolean split;

  @Option(
      names = "--smallest",
      paramLabel = "PIXELS",
      description = "Writes the smallest GLB that looks the same in a picture of this size.")
  @Nullable Integer smallest;

  @Option(names = "--plain", description = "Keeps --smallest to glTF that needs no extension.")
  boolean plain;

  @Option(
      names = "--variant",
      paramLabel = "SET=NAME",
      description = "Takes this variant of a USD stage.")
  @Nullable String variant;

  @Mixin TakeOutOptions takeOut = new TakeOutOptions();
  @Mixin CompilerOptions options = new CompilerOptions();

  ExportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Fit fit = fit();
    try (Renderer renderer = fit.smallest() > 0 ? Renderer.start() : Renderer.onDemand();
        HostCompiler compiler = options.open(terminal)) {
      Export export =
          new Export(
              new Bitmaps(compiler, renderer),
              new MarkStore(UserFolders.config(), terminal::message).refresh(),
              fit,
              new Export.Wishes() {
                @Override
                public Optional<String> variant(Path model) {
                  return Optional.ofNullable(variant);
                }
              });
      List<Item> items =
          export.withoutEarlierResults(
              takeOut.items(kinds(compiler), options, compiler, terminal),
              takeOut.out,
              Source.absolute(takeOut.paths));
      try (Terminal.Bar bar = terminal.bar("Exporting", items.size())) {
        export.run(
            items,
            takeOut.destination(items, compiler),
            options.jobs,
            outcome -> {
              takeOut.report(outcome, terminal);
              bar.step();
            });
      }
    }
    return takeOut.status;
  }

  /** Textures are taken when only they are named, and there is something to change in them. */
  private Set<AssetKind> kinds(HostCompiler compiler) {
    boolean onlyTextures =
        Source.absolute(takeOut.paths).stream()
            .allMatch(file -> AssetKind.of(file, compiler).equals(Optional.of(AssetKind.TEXTURE)));
    return Set.of(
        onlyTextures && (maxSize != null || !textures.equals("keep"))
            ? AssetKind.TEXTURE
            : AssetKind.MODEL);
  }

  private Fit fit() {
    Fit.Builder fit = new Fit.Builder();
    require(
        triangles == null || fit.readTriangles(triangles),
        "--triangles takes a count or a share, such as 5000 or 25%.");
    require(
        lods >= 0 && lods <= Fit.MOST_LODS,
        "--lods takes a number from 0 to " + Fit.MOST_LODS + ".");
    require(scale == null || height == null, "Give --scale or --height, and not both.");
    require(
        Stream.of(scale, height)
            .allMatch(factor -> factor == null || (factor >= 1e-9 && factor <= 1e9)),
        "--scale and --height take a number above 0.");
    require(
        maxSize == null || (maxSize >= 1 && maxSize <= 1_000_000),
        "--max-size takes a number of pixels, such as 1024.");
    require(
        smallest == null || (smallest >= 16 && smallest <= 4096),
        "--smallest takes a number of pixels from 16 to 4096, such as 512.");
    require(pivot.matches("keep|bottom|centre|center"), "--pivot takes bottom or centre.");
    require(textures.matches("keep|jpeg|webp|ktx2"), "--textures takes keep, jpeg, webp or ktx2.");
    require(!plain || textures.matches("keep|jpeg"), "--plain allows only PNG and JPEG images.");
    require(
        variant == null || variant.contains("="),
        "--variant takes a USD variant, such as size=large. A GLB keeps all variants of materials.");
    fit.lods = lods;
    fit.scale = Objects.requireNonNullElse(scale, 1.0);
    fit.height = Objects.requireNonNullElse(height, 0.0);
    fit.pivot = Pivot.valueOf(pivot.replace("center", "centre").toUpperCase(Locale.ROOT));
    fit.maxSize = Objects.requireNonNullElse(maxSize, 0);
    fit.form = ImageForm.valueOf(textures.toUpperCase(Locale.ROOT));
    fit.split = split;
    fit.smallest = Objects.requireNonNullElse(smallest, 0);
    fit.plain = plain;
    return fit.build();
  }

  private void require(boolean holds, String mistake) {
    if (!holds) {
      throw options.mistake(mistake);
    }
  }
}
