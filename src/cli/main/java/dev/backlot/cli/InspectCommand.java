package dev.backlot.cli;

import dev.backlot.base.InOrder;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.compiler.host.HostCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code backlot inspect}. */
@Command(description = "Prints facts about each asset.")
final class InspectCommand implements Callable<Integer> {
  private static final int MOST_POSES = 10_000;

  private final Terminal terminal;
  private int status = Cli.ALL_WELL;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "An asset, or a folder of them.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--json", description = "Prints one JSON object a line.")
  boolean json;

  @Option(
      names = "--poses",
      paramLabel = "N",
      description = "Adds N poses to each clip of the JSON.")
  int poses;

  @Mixin CompilerOptions options = new CompilerOptions();

  InspectCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (poses < 0 || poses > MOST_POSES) {
      throw options.mistake("--poses takes a number from 0 to " + MOST_POSES + ".");
    }
    try (HostCompiler compiler = options.open(terminal)) {
      List<Source> sources = options.assets(paths, compiler, terminal);
      FactCache facts = new FactCache(compiler);
      try (Terminal.Bar bar = terminal.bar("Inspecting", sources.size())) {
        InOrder.run(
            sources,
            options.jobs,
            source -> {
              Inspection inspection = new Inspection(source, compiler, facts, options.verbose());
              if (json) {
                inspection.deepen(compiler, poses);
              }
              bar.step();
              return inspection;
            },
            this::print);
      }
    }
    return status;
  }

  private void print(Inspection inspection) {
    if (json) {
      terminal.result(inspection.json());
    } else {
      inspection.text().forEach(terminal::result);
    }
    if (inspection.failed()) {
      status = Cli.SOME_FAILED;
    }
    inspection.cause().ifPresent(terminal::detail);
  }
}
