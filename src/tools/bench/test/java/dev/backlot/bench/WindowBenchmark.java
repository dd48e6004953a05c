package dev.backlot.bench;

import dev.backlot.Pack;
import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.preview.OnScreen;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.thumbnails.Thumbnail;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.util.Subscription;

/** The open window: how soon a selection shows beside F3D, what holds the FX thread, hot reload. */
final class WindowBenchmark implements Benchmark {
  private static final int RUNS = 3;
  private static final int IDLE_MILLIS = 5000;

  @Override
  public List<String> javaOptions() {
    return OpenWindow.JAVA_OPTIONS;
  }

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path workloads = inputs.workloads().orElse(null);
    if (workloads == null) {
      report.skipped("The window", "the workloads are missing");
      return;
    }
    OpenWindow.startJavaFx();
    try (OpenWindow open = new OpenWindow(inputs.newFolder(), inputs)) {
      groupLoad(report, open, workloads);
      selection(report, inputs, open, workloads);
      firstLook(report, inputs, open, inputs.shared("corpus/kit"));
      hotReload(report, open, new Pack(inputs.newFolder()));
      idle(report);
    }
  }

  /** The demo folder is on screen, so that there are tiles to scroll and a model to orbit. */
  private static void groupLoad(Report report, OpenWindow open, Path workloads) throws Exception {
    open.open(Path.of("assets"));
    Hand hand = new Hand(open);
    List<Path> files =
        Stream.of("torus.obj", "torus.ply", "torus.stl", "torus.glb", "noise.png")
            .map(workloads::resolve)
            .toList();
    Heartbeat.during(
        report,
        "workloads as a group",
        16,
        () -> {
          open.submit("workloads", files);
          do {
            hand.scroll("grid", 8, 1);
            hand.orbit(15);
            hand.scroll("grid", 8, -1);
          } while (!OpenWindow.get(() -> open.isDone("workloads")));
          // The notification of its end is part of the work.
          OpenWindow.await(() -> open.window.stage.getScene().lookup(".toast") != null);
          hand.orbit(15);
        });
    open.unloadAll();
  }

  private static void selection(Report report, Inputs inputs, OpenWindow open, Path workloads)
      throws Exception {
    OpenWindow.run(
        () -> {
          open.workspace().settings().set(Setting.SEPARATE_FORMATS, true);
          open.window.browser.applyFormatSettings();
        });
    open.open(workloads);
    List<Cost> standIns = new ArrayList<>();
    List<Cost> wholes = new ArrayList<>();
    List<Cost> f3d = new ArrayList<>();
    for (String format : CompiledLoadBenchmark.FORMATS) {
      Path model = workloads.resolve("torus." + format);
      List<List<Cost>> runs = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      for (int run = 0; run < RUNS; run++) {
        OpenWindow.run(() -> open.window.browser.selection().clear());
        open.unloadAll();
        OpenWindow.await(open.window::isLoaded);
        select(open, model, runs.get(0), runs.get(1));
        OpenWindow.await(open.window::isLoaded);
        runs.get(2).add(PictureBenchmark.f3dPicture(inputs, model));
      }
      standIns.add(Cost.median(runs.get(0)));
      wholes.add(Cost.median(runs.get(1)));
      f3d.add(Cost.median(runs.get(2)));
    }
    double peer = Cost.geometricMean(f3d).millis();
    report.faster(
        "Selection to stand-in, four formats, cached",
        Cost.geometricMean(standIns).millis(),
        "F3D",
        peer,
        "ms",
        10);
    report.faster(
        "Selection to the full model's first frame",
        Cost.geometricMean(wholes).millis(),
        "F3D",
        peer,
        "ms",
        3);
  }

  /** Files that the cache has never seen, and then a walk through the kit. */
  private static void firstLook(Report report, Inputs inputs, OpenWindow open, Optional<Path> kit)
      throws Exception {
    List<Cost> ours = new ArrayList<>();
    List<Cost> f3d = new ArrayList<>();
    Path workloads = inputs.workloads().orElseThrow();
    for (String name : List.of("torus.glb", "torus.ply", "torus.stl", "torus.obj", "prop.glb")) {
      Path folder = inputs.newFolder();
      for (Path file : Disk.list(workloads)) {
        if (Disk.name(file).equals(name)
            || (name.equals("prop.glb") && Disk.name(file).startsWith("prop_"))) {
          Files.copy(file, folder.resolve(Disk.name(file)));
        }
      }
      Path model = folder.resolve(name);
      ours.add(
          new Cost(
              Timing.millis(
                  () -> {
                    OpenWindow.run(() -> open.window.open(model));
                    OpenWindow.await(() -> shows(open, model));
                  }),
              1));
      report.figure("Never seen, " + name, ours.get(ours.size() - 1).millis(), "ms");
      OpenWindow.await(open.window::isLoaded);
      f3d.add(PictureBenchmark.f3dPicture(inputs, model));
    }
    report.within(
        "A file never seen to its first picture",
        Cost.geometricMean(ours).millis(),
        "F3D",
        Cost.geometricMean(f3d).millis(),
        "ms",
        1 / 3.0);
    if (kit.isPresent()) {
      open.open(kit.get());
      report.atMost(
          "Stepping to the kit's next asset", Timing.median(41, () -> step(open)), "ms", 50);
    }
  }

  private static double step(OpenWindow open) throws Exception {
    OpenWindow.await(open.window::isLoaded);
    Selection<CatalogEntry> selection = open.window.browser.selection();
    return Timing.millis(
        () -> {
          Path next =
              OpenWindow.get(
                  () -> {
                    selection.step(1);
                    return selection.lead().orElseThrow().path();
                  });
          OpenWindow.await(() -> shows(open, next));
        });
  }

  private static boolean shows(OpenWindow open, Path file) {
    return open.window.preview.onScreen.getValue().items().stream()
        .anyMatch(item -> item.path().equals(file));
  }

  private static void select(OpenWindow open, Path model, List<Cost> standIn, List<Cost> whole) {
    CompletableFuture<Long> first = new CompletableFuture<>();
    CompletableFuture<Long> full = new CompletableFuture<>();
    CatalogEntry entry = open.catalog().find(model).orElseThrow();
    long start = System.nanoTime();
    Subscription frames =
        OpenWindow.get(
            () -> {
              open.window.browser.selection().select(entry);
              return open.window.preview.onScreen.subscribe(
                  (OnScreen shown) -> {
                    if (!shown.items().isEmpty()) {
                      first.complete(System.nanoTime());
                    }
                    if (!shown.items().isEmpty() && !shown.simplified()) {
                      full.complete(System.nanoTime());
                    }
                  });
            });
    standIn.add(new Cost((first.join() - start) / 1e6, 1));
    whole.add(new Cost((full.join() - start) / 1e6, 1));
    OpenWindow.run(frames::unsubscribe);
  }

  private static void hotReload(Report report, OpenWindow open, Pack pack) throws Exception {
    Path model = pack.cube("crate.obj", "map_Kd paint.png");
    pack.png("paint.png", 1024, 0);
    open.open(model);
    CatalogEntry entry = open.catalog().find(model).orElseThrow();
    double millis =
        Timing.median(
            5,
            () -> {
              OpenWindow.await(open.window::isLoaded);
              List<PreviewItem> shown =
                  OpenWindow.get(() -> open.window.preview.onScreen.getValue().items());
              Optional<Thumbnail> tile =
                  OpenWindow.get(() -> open.workspace().thumbnails().of(entry));
              pack.png("paint.png", 1024, (int) System.nanoTime());
              return Timing.millis(
                  () ->
                      OpenWindow.await(
                          () ->
                              !open.window.preview.onScreen.getValue().items().equals(shown)
                                  && !open.workspace().thumbnails().of(entry).equals(tile)));
            });
    report.atMost("A saved 1024 px texture to preview and tile", millis, "ms", 1000);
    OpenWindow.await(open.window::isLoaded);
  }

  private static void idle(Report report) throws InterruptedException {
    // The compiler threads of Java itself are busy for a while after such a run.
    Thread.sleep(IDLE_MILLIS);
    Duration before = processorTime();
    Thread.sleep(IDLE_MILLIS);
    report.figure(
        "Idle window, share of one core",
        100.0 * processorTime().minus(before).toMillis() / IDLE_MILLIS,
        "%");
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
