package dev.backlot.cli;

import dev.backlot.base.InOrder;
import dev.backlot.catalog.Audit;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.problems.Findings;
import dev.backlot.catalog.problems.UnusedTextures;
import dev.backlot.catalog.search.Query;
import dev.backlot.catalog.search.Ranking;
import dev.backlot.catalog.search.SearchContext;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.marks.Marks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code backlot find}: the window's search, for a script. */
@Command(description = "Prints the path of each asset that a search finds, the best first.")
final class FindCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      index = "0",
      paramLabel = "QUERY",
      description = "As in the window: 'wooden chair tag:hero tris<5k'.")
  String text = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PATH",
      description = "An asset, or a folder of them.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--related",
      description = "Adds guesses after the matches: typos, synonyms and narrower words.")
  boolean related;

  @Mixin CompilerOptions options = new CompilerOptions();

  FindCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Query form = new Query(text, SearchContext.of(Marks.NONE));
    if (!form.mistakes().isEmpty()) {
      throw options.mistake(String.join(" ", form.mistakes()));
    }
    try (HostCompiler compiler = options.open(terminal)) {
      CommandMarks marks = new CommandMarks(compiler, terminal);
      Map<CatalogEntry, String> shown = marks.list(options.assets(paths, compiler, terminal));

      Audit audit = new Audit(List.copyOf(shown.keySet()), compiler);
      Marks own = marks.follow(shown.keySet());
      Findings findings = Findings.EMPTY;
      if (form.usesFacts()) {
        try (Terminal.Bar bar = terminal.bar("Reading", audit.entries().size())) {
          InOrder.run(
              audit.entries(),
              options.jobs,
              entry -> audit.read(entry, List.of(form)),
              facts -> bar.step());
        }
        UnusedTextures unused =
            form.asksForUnused() ? audit.unused(Source.absolute(paths), own) : UnusedTextures.NONE;
        unused.doubts().forEach(doubt -> terminal.message(doubt.path() + ": " + doubt.message()));
        findings = audit.findings(unused, CatalogEntry::name);
      }
      Query query = new Query(text, audit.context(own, findings));
      query.hints().forEach(terminal::message);
      query.example().ifPresent(compiler.reach()::give);
      Ranking ranking = new Ranking(query, related);
      audit.entries().forEach(entry -> ranking.offer(entry, (any, test) -> true));
      Ranking.Results results = ranking.results();
      results.matches().forEach(entry -> terminal.result("" + shown.get(entry)));
      String reason = "";
      for (CatalogEntry guess : results.guesses()) {
        if (!query.why(guess).equals(reason)) {
          reason = query.why(guess);
          terminal.message("Guessed, " + reason + ":");
        }
        terminal.result("" + shown.get(guess));
      }
      results.problem().ifPresent(terminal::message);
      return results.problem().isPresent() ? Cli.SOME_FAILED : marks.status();
    }
  }
}
