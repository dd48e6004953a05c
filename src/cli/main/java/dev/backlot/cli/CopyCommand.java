package dev.backlot.cli;

import dev.backlot.base.Destination;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.takeout.copy.CopyPlan;
import dev.backlot.takeout.files.Item;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code backlot copy}. */
@Command(description = "Copies assets into a project, with all the files that they need.")
final class CopyCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin TakeOutOptions takeOut = new TakeOutOptions();
  @Mixin CompilerOptions options = new CompilerOptions();

  CopyCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    try (HostCompiler compiler = options.open(terminal)) {
      List<Item> items =
          takeOut.outsideTheDestination(
              takeOut.items(
                  Set.of(AssetKind.MODEL, AssetKind.TEXTURE), options, compiler, terminal),
              terminal);
      Destination destination = takeOut.destination(items, compiler);
      try (Terminal.Bar bar = terminal.bar("Copying", 2L * items.size())) {
        new CopyPlan(items, compiler, destination, options.jobs, bar::step)
            .run(
                destination,
                outcome -> {
                  takeOut.report(outcome, terminal);
                  bar.step();
                });
      }
    }
    return takeOut.status;
  }
}
