package dev.backlot.bench;

import dev.backlot.catalog.entry.CatalogEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Fifty rounds of loading, previewing and unloading the kit in the open window. */
final class SoakBenchmark implements Benchmark {
  private static final int ROUNDS = 50;
  private static final int BASE_ROUND = 5;

  @Override
  public List<String> javaOptions() {
    return OpenWindow.JAVA_OPTIONS;
  }

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path kit = inputs.shared("corpus/kit").orElse(null);
    if (kit == null) {
      report.skipped("Soak", "the kit is missing");
      return;
    }
    OpenWindow.startJavaFx();
    try (OpenWindow open = new OpenWindow(inputs.newFolder(), inputs)) {
      open.open(kit);
      List<CatalogEntry> entries = open.catalog().contents().entries();
      double base = 0;
      for (int round = 1; round <= ROUNDS; round++) {
        CatalogEntry previewed = entries.get(round % 12);
        open.submit("kit", entries.stream().map(CatalogEntry::path).toList());
        OpenWindow.run(() -> open.window.browser.selection().select(previewed));
        OpenWindow.await(() -> open.isDone("kit") && open.window.isLoaded());
        open.unloadAll();
        base = round == BASE_ROUND ? residentMegabytes() : base;
      }
      report.within(
          "Resident memory after round " + ROUNDS,
          residentMegabytes(),
          "round " + BASE_ROUND,
          base,
          "MB",
          1.1);
      report.atMost(
          "Assets still known",
          OpenWindow.get(() -> open.workspace().pipeline().assets().snapshot().size()),
          "",
          0);
      report.atMost(
          "Bytes still loaded",
          (double) OpenWindow.get(() -> open.workspace().pipeline().assets().bytes()),
          "",
          0);
      // The render thread takes this after the releases that are waiting for it.
      open.workspace().pipeline().renderer().driver().join();
      report.atMost(
          "GPU objects left", open.workspace().pipeline().renderer().usage().objects(), "", 0);
    }
  }

  /** Read as it stands, with no collection first. Linux only. */
  private static double residentMegabytes() throws IOException {
    String line =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(row -> row.startsWith("VmRSS"))
            .findFirst()
            .orElseThrow();
    return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6;
  }
}
