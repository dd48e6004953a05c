package dev.backlot.cli;

import com.google.gson.JsonObject;
import dev.backlot.base.InOrder;
import dev.backlot.base.Location;
import dev.backlot.catalog.Audit;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.problems.Findings;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.catalog.search.Budget;
import dev.backlot.catalog.search.Query;
import dev.backlot.catalog.search.SearchContext;
import dev.backlot.compiler.UserFolders;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.marks.MarkStore;
import dev.backlot.marks.Marks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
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
        "Lists failed assets and missing references, which are errors, and guessed references, unused textures and duplicate files.")
final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;
  private final Map<Path, String> shown = new HashMap<>();

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "An asset, or a folder of them.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--json", description = "Prints one JSON object a line.")
  boolean json;

  @Option(
      names = "--fail",
      paramLabel = "QUERY",
      description = "Makes each asset that this search finds an error: 'tris>5k'.")
  List<String> budgets = new ArrayList<>();

  @Option(names = "--strict", description = "Makes a guessed reference an error.")
  boolean strict;

  @Mixin CompilerOptions options = new CompilerOptions();

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Query> forms = new ArrayList<>();
    for (String text : budgets) {
      Query form = new Query(text, SearchContext.of(Marks.NONE));
      forms.add(form);
      if (form.isEmpty() || !form.mistakes().isEmpty() || form.example().isPresent()) {
        throw options.mistake(
            "--fail '"
                + text
                + "': "
                + (!form.mistakes().isEmpty()
                    ? String.join(" ", form.mistakes())
                    : form.isEmpty()
                        ? "This is no whole search."
                        : "'like:' ranks assets, and so is no budget."));
      }
    }
    try (HostCompiler compiler = options.open(terminal)) {
      List<Problem> problems = new ArrayList<>();
      List<CatalogEntry> files = new ArrayList<>();
      for (Source source : options.assets(paths, compiler, terminal)) {
        Path path = source.absolute();
        shown.putIfAbsent(path, source.shown());
        if (source.problem() != null) {
          problems.add(new Problem(Problem.Kind.UNREADABLE, path, source.problem()));
        } else if (!Location.exists(path) && AssetKind.of(path, compiler).isEmpty()) {
          problems.add(new Problem(Problem.Kind.UNREADABLE, path, "The file does not exist."));
        } else {
          files.add(source.entry(compiler));
        }
      }
      Audit audit = new Audit(files, compiler);
      try (Terminal.Bar bar = terminal.bar("Checking", audit.entries().size())) {
        InOrder.run(
            audit.entries(), options.jobs, entry -> audit.read(entry, forms), facts -> bar.step());
      }
      Marks marks = new MarkStore(UserFolders.config(), terminal::message).refresh();
      Findings findings =
          audit.findings(audit.unused(Source.absolute(paths), marks), entry -> name(entry.path()));
      problems.addAll(findings.problems());
      if (!budgets.isEmpty()) {
        SearchContext context = audit.context(marks, findings);
        for (String text : budgets) {
          Query query = new Query(text, context);
          query.hints().forEach(terminal::message);
          new Budget("", text, query).problemsIn(audit.entries()).forEach(problems::add);
        }
      }
      problems.sort(Comparator.comparing(problem -> !isError(problem)));
      problems.forEach(this::print);
      long errors = problems.stream().filter(this::isError).count();
      terminal.message(
          "Assets: %d. Errors: %d. Notes: %d."
              .formatted(shown.size(), errors, problems.size() - errors));
      return errors == 0 ? Cli.ALL_WELL : Cli.SOME_FAILED;
    }
  }

  private String name(Path file) {
    return shown.getOrDefault(file, file.toString());
  }

  private boolean isError(Problem problem) {
    return problem.kind().isError() || (strict && problem.kind() == Problem.Kind.GUESSED);
  }

  private void print(Problem problem) {
    String severity = isError(problem) ? "error" : "note";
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
