package dev.backlot.cli;

import com.google.gson.JsonObject;
import dev.backlot.catalog.Audit;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.compiler.ResourceCompiler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code backlot check}: the window's Problems tab, for a build server. */
@Command(
    description =
        "Lists failed assets and missing references, which are errors, and unused textures and duplicate files.")
final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;
  private final Map<Path, String> shown = new HashMap<>();

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "An asset, or a folder of them.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--json", description = "Prints one JSON object a line.")
  boolean json;

  @Mixin CompilerOptions options = new CompilerOptions();

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (ResourceCompiler compiler = options.open(terminal)) {
      List<Problem> problems = new ArrayList<>();
      List<CatalogEntry> files = new ArrayList<>();
      for (Source source : options.assets(paths, compiler, terminal)) {
        Path path = source.absolute();
        shown.putIfAbsent(path, source.shown());
        if (source.problem() != null) {
          problems.add(new Problem(Problem.Kind.UNREADABLE, path, source.problem()));
        } else {
          files.add(source.entry(compiler));
        }
      }
      Audit audit = new Audit(files, compiler);
      try (Terminal.Bar bar = terminal.bar("Checking", audit.entries().size())) {
        InOrder.run(audit.entries(), options.jobs, audit::read, facts -> bar.step());
      }
      problems.addAll(audit.survey(entry -> name(entry.path())).problems());
      problems.forEach(this::print);
      long errors = problems.stream().filter(problem -> problem.kind().isError()).count();
      terminal.message(
          "Assets: %d. Errors: %d. Notes: %d."
              .formatted(shown.size(), errors, problems.size() - errors));
      return errors == 0 ? Cli.ALL_WELL : Cli.SOME_FAILED;
    }
  }

  private String name(Path file) {
    return shown.getOrDefault(file, file.toString());
  }

  private void print(Problem problem) {
    String severity = problem.kind().isError() ? "error" : "note";
    if (json) {
      JsonObject line = new JsonObject();
      line.addProperty("path", name(problem.path()));
      line.addProperty("severity", severity);
      line.addProperty("problem", problem.kind().label());
      line.addProperty("message", problem.message());
      terminal.result(line.toString());
    } else {
      terminal.result(name(problem.path()) + ": " + severity + ": " + problem.message());
    }
  }
}
