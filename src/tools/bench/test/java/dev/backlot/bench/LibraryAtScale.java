package dev.backlot.bench;

import dev.backlot.base.Disk;
import dev.backlot.marks.Mark;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.marks.MarkActions;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.library.Place;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The part of the scale benchmark in which the files are a library, and a fifth of them tagged. */
final class LibraryAtScale implements Benchmark {
  private static final int TAGGED_AT_ONCE = 10_000;
  private static final List<String> SEARCHES =
      List.of(
          "c",
          "tag:hero",
          "crate -tag:hero tris>5",
          "(tag:hero OR tag:prop) barrel",
          "note:todo",
          "modified<7d",
          "*_1?.obj",
          "is:unused",
          "");

  @Override
  public List<String> javaOptions() {
    return OpenWindow.JAVA_OPTIONS;
  }

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    List<Path> roots = Disk.list(ScaleBenchmark.studio(inputs).root());
    Path cache = inputs.newFolder();
    Path config = inputs.newFolder();
    OpenWindow.startJavaFx();
    try (OpenWindow open = new OpenWindow(cache, config)) {
      BrowserViewModel browser = open.window.browser;
      MarkBook book = open.workspace().marks();
      OpenWindow.run(
          () -> {
            open.workspace().budget().setPausedByUser(true);
            book.edit("add", editor -> roots.forEach(root -> editor.setRoot(root, true)));
            book.then(() -> browser.go(Place.EVERYTHING));
          });
      OpenWindow.await(
          () ->
              book.isIdle()
                  && browser.placeProperty().get().equals(Place.EVERYTHING)
                  && browser.isSettled());
      open.workspace()
          .library()
          .here()
          .forEach(
              catalog ->
                  catalog
                      .contents()
                      .entries()
                      .forEach(entry -> ScaleBenchmark.learnMadeUpFacts(catalog, entry)));
      OpenWindow.run(() -> open.workspace().budget().setPausedByUser(false));
      OpenWindow.await(() -> open.window.isLoaded() && open.workspace().library().unread() == 0);
      report.figure(
          "A library of " + roots.size() + " roots",
          OpenWindow.get(() -> browser.resultsProperty().get().size()),
          "files");
      double heap =
          Math.max(tag(report, open, "hero", "game0/"), tag(report, open, "prop", "game7/"));
      OpenWindow.run(browser.selection()::clear);
      double[][][] searches = new double[1][][];
      heap =
          Math.max(
              heap,
              Heartbeat.during(
                  report,
                  "searching",
                  () ->
                      searches[0] =
                          ScaleBenchmark.search(
                              browser, SEARCHES, ScaleBenchmark.BETWEEN_KEYS_MILLIS)));

      report.figure(
          "  slowest of " + SEARCHES.size() + " searches",
          Arrays.stream(searches[0]).mapToDouble(Timing::median).max().orElseThrow(),
          "ms");
      report.atMost(
          "  worst single answer",
          Arrays.stream(searches[0]).flatMapToDouble(Arrays::stream).max().orElseThrow(),
          "ms",
          50);
      // The searches hide and show this model, and so the preview draws it again and again.
      OpenWindow.run(
          () -> {
            browser.searchProperty().set("game7/ barrel");
            browser.whenAnswered(() -> browser.selection().step(0));
          });
      OpenWindow.await(open.window::isLoaded);
      report.figure(
          "  slowest, with a model selected",
          Arrays.stream(
                  ScaleBenchmark.search(browser, SEARCHES, ScaleBenchmark.BETWEEN_KEYS_MILLIS))
              .mapToDouble(Timing::median)
              .max()
              .orElseThrow(),
          "ms");
      report.atMost("  most heap in use", heap, "MB", 400);
    }
    reopen(report, cache, config);
  }

  private static double tag(Report report, OpenWindow open, String name, String folder)
      throws Exception {
    BrowserViewModel browser = open.window.browser;
    OpenWindow.run(
        () -> {
          browser.searchProperty().set(folder);
          browser.whenAnswered(browser.selection()::selectAll);
        });
    OpenWindow.await(
        () -> open.window.isLoaded() && browser.selection().sizeProperty().get() == TAGGED_AT_ONCE);
    MarkActions actions =
        OpenWindow.get(
            () ->
                new MarkActions(
                    open.workspace().marks(), browser, new Questions(open.window.stage)));
    return Heartbeat.during(
        report,
        "tagging 10,000",
        16,
        () -> {
          OpenWindow.run(() -> actions.set(Place.of(Mark.Kind.TAG, name), true));
          // Until the marks are stored, the sidebar has counted them, and their files have been
          // hashed.
          OpenWindow.await(
              () ->
                  open.workspace().marks().marks().names(Mark.Kind.TAG).contains(name)
                      && open.window.isLoaded());
          Thread.sleep(3000);
        });
  }

  private static void reopen(Report report, Path cache, Path config) throws Exception {
    long start = System.nanoTime();
    try (OpenWindow open = new OpenWindow(cache, config)) {
      BrowserViewModel browser = open.window.browser;
      OpenWindow.await(() -> !browser.resultsProperty().get().isEmpty());
      long tiles = System.nanoTime();
      OpenWindow.await(browser::isSettled);
      report.within(
          "  first tiles at the next start",
          (tiles - start) / 1e6,
          "its rescan",
          (System.nanoTime() - start) / 1e6,
          "ms",
          1);
    }
  }
}
