package dev.backlot.cli;

import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.UserFolders;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.marks.MarkStore;
import dev.backlot.render.Renderer;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.glb.Export;
import dev.backlot.takeout.image.Bitmaps;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code backlot export}. */
@Command(description = "Writes each model as one GLB, in metres with Y up.")
final class ExportCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = "--max-size",
      paramLabel = "N",
      description = "Shrinks images to at most so many pixels a side.")
  @Nullable Integer maxSize;

  @Mixin TakeOutOptions takeOut = new TakeOutOptions();
  @Mixin CompilerOptions options = new CompilerOptions();

  ExportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (maxSize != null && (maxSize < 1 || maxSize > 1_000_000)) {
      throw options.mistake("--max-size takes a number of pixels, such as 1024.");
    }
    try (Renderer renderer = Renderer.onDemand();
        HostCompiler compiler = options.open(terminal)) {
      List<Item> items =
          Export.withoutEarlierResults(
              takeOut.items(Set.of(AssetKind.MODEL), options, compiler, terminal),
              takeOut.out,
              Source.absolute(takeOut.paths));
      try (Terminal.Bar bar = terminal.bar("Exporting", items.size())) {
        new Export(
                new Bitmaps(compiler, renderer),
                Objects.requireNonNullElse(maxSize, 0),
                new MarkStore(UserFolders.config(), terminal::message).refresh(),
                takeOut.destination(items, compiler))
            .run(
                items,
                options.jobs,
                outcome -> {
                  takeOut.report(outcome, terminal);
                  bar.step();
                });
      }
    }
    return takeOut.status;
  }
}
