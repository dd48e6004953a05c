package dev.backlot.bench;

import dev.backlot.base.Disk;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A group of 1,000 kit models on Monitor's floor: loading, orbited, and unloaded. */
final class FloorBenchmark implements Benchmark {
  private static final int MODELS = 1000;

  @Override
  public List<String> javaOptions() {
    return OpenWindow.JAVA_OPTIONS;
  }

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path kit = inputs.shared("corpus/kit").orElse(null);
    if (kit == null) {
      report.skipped("The floor", "the kit is missing");
      return;
    }
    Path folder = inputs.newFolder();
    List<Path> models = new ArrayList<>();
    for (int copy = 0; models.size() < MODELS; copy++) {
      models.addAll(copyOf(kit, folder.resolve("kit " + copy)));
    }
    OpenWindow.startJavaFx();
    try (OpenWindow open = new OpenWindow(inputs.newFolder(), inputs)) {
      open.open(folder);
      Hand hand = new Hand(open);
      OpenWindow.await(() -> open.workspace().library().unread() == 0);
      OpenWindow.run(
          () -> {
            open.window.browser.selection().clear();
            open.window.monitor.shown.set(true);
          });
      // Each kind of control is shown once before.
      loadAndOrbit(open, hand, models.subList(0, 60));
      open.unloadAll();
      double before = heapMegabytes();

      Heartbeat heart = Heartbeat.listen(() -> loadAndOrbit(open, hand, models.subList(0, MODELS)));
      report.atMost("1,000 models on the floor, 99% of holds", heart.hold(0.99, 0), "ms", 16);
      report.figure("  leaving out those of an idle thread", heart.hold(0.99, 0.2), "ms");
      report.atMost("  the longest", heart.hold(1, 0), "ms", 50);

      report.figure("Heap with the group", heapMegabytes(), "MB");
      open.unloadAll();
      open.workspace().pipeline().renderer().driver().join();

      report.within("Heap after it is unloaded", heapMegabytes(), "before", before, "MB", 1.1);
      report.atMost(
          "Bytes still loaded",
          (double) OpenWindow.get(() -> open.workspace().pipeline().assets().bytes()),
          "",
          0);
      report.atMost(
          "GPU objects left", open.workspace().pipeline().renderer().usage().objects(), "", 0);
    }
  }

  private static void loadAndOrbit(OpenWindow open, Hand hand, List<Path> models) throws Exception {
    open.submit("level", models);
    OpenWindow.await(() -> open.isDone("level") && open.window.isLoaded());
    hand.orbit(90);
  }

  /** Returns the copy's models. */
  private static List<Path> copyOf(Path kit, Path copy) throws IOException {
    List<Path> models = new ArrayList<>();
    try (Stream<Path> files = Files.walk(kit)) {
      for (Path file : files.sorted().toList()) {
        Path place = Files.copy(file, copy.resolve(kit.relativize(file)));
        if (Disk.extension(file).equals("obj")) {
          models.add(place);
        }
      }
    }
    return models;
  }

  /**
   * Other threads may allocate between a collection and the reading, so the least of three counts.
   */
  private static double heapMegabytes() {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 3; i++) {
      System.gc();
      least = Math.min(least, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
    return least / 1e6;
  }
}
