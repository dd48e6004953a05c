package dev.backlot.cli;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.InOrder;
import dev.backlot.catalog.Audit;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.problems.Findings;
import dev.backlot.catalog.search.Budget;
import dev.backlot.catalog.search.Query;
import dev.backlot.catalog.search.SearchContext;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.compiler.resolve.Reach;
import dev.backlot.marks.Marks;
import dev.backlot.render.Renderer;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.sheet.ContactSheet;
import dev.backlot.takeout.sheet.SheetPictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code backlot report}. */
@Command(
    description =
        "Writes a contact sheet: one HTML file with pictures, figures, marks and problems.")
final class ReportCommand implements Callable<Integer> {
  private final Terminal terminal;
  private boolean failed;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "An asset, or a folder of them.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.html",
      description = "The file to write.")
  Path out = Path.of("");

  @Option(
      names = "--overwrite",
      description = "Replaces a file that is not an earlier contact sheet.")
  boolean overwrite;

  @Mixin CompilerOptions options = new CompilerOptions();

  ReportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Files.isDirectory(out)) {
      throw options.mistake("--out takes a file, and " + out + " is a folder.");
    }
    try (Renderer renderer = Renderer.start();
        HostCompiler compiler = options.open(terminal).confined()) {
      CommandMarks marks = new CommandMarks(compiler, terminal);
      Map<CatalogEntry, String> shown = marks.list(options.assets(paths, compiler, terminal));
      Audit audit = new Audit(List.copyOf(shown.keySet()), compiler);
      Destination destination =
          Outputs.folder(
              out.resolveSibling(""),
              audit.entries().stream().map(CatalogEntry::path).toList(),
              compiler,
              overwrite);
      Path name = Path.of(Disk.name(out));
      destination.checkReplaceable(name, ContactSheet::isOne);
      try (Terminal.Bar bar = terminal.bar("Reporting", 2L * audit.entries().size())) {
        Marks own = marks.follow(audit.entries());
        List<Query> budgets =
            Budget.saved(SearchContext.of(own)).stream().map(Budget::query).toList();
        InOrder.run(
            audit.entries(),
            options.jobs,
            entry -> audit.read(entry, budgets),
            facts -> bar.step());
        Findings findings =
            audit.findings(audit.unused(Source.absolute(paths), own), CatalogEntry::relativePath);
        String title =
            paths.stream()
                    .map(path -> Disk.name(Path.of(path).toAbsolutePath().normalize()))
                    .limit(3)
                    .collect(Collectors.joining(", "))
                + (paths.size() > 3 ? " and more" : "");
        ContactSheet sheet =
            new ContactSheet(
                title,
                ContactSheet.cards(
                    audit.entries(),
                    CatalogEntry::folder,
                    entry -> own.of(entry.path()),
                    findings.problems(),
                    Budget.saved(audit.context(own, findings))));
        destination.write(
            name,
            ContactSheet::isOne,
            stream ->
                sheet.write(
                    stream,
                    new SheetPictures(compiler, renderer, options.jobs),
                    (card, failure) -> {
                      failure.ifPresent(
                          reason -> terminal.message(shown.get(card.entry()) + ": " + reason));
                      card.entry()
                          .facts()
                          .ifPresent(
                              facts ->
                                  facts
                                      .outside()
                                      .forEach(
                                          file ->
                                              terminal.message(
                                                  shown.get(card.entry())
                                                      + ": warning: "
                                                      + Reach.refusal(file))));
                      failed |= failure.isPresent();
                      bar.step();
                    }));
      }
      terminal.result(out.toString());
      return failed ? Cli.SOME_FAILED : marks.status();
    }
  }
}
