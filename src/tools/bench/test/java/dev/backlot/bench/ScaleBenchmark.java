package dev.backlot.bench;

import dev.backlot.Pack;
import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.appearance.Appearance;
import dev.backlot.catalog.appearance.Colour;
import dev.backlot.catalog.appearance.Moments;
import dev.backlot.catalog.appearance.ShapePrint;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.ContentDigest;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.MapSize;
import dev.backlot.catalog.facts.ModelContents;
import dev.backlot.catalog.search.Twins;
import dev.backlot.compiler.Reference;
import dev.backlot.format.Bounds;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Vec3;
import dev.backlot.marks.SearchText;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.workspace.library.Library;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The window on folders of 10,000 and 100,000 models, the first inside the second. */
final class ScaleBenchmark implements Benchmark {
  private static final int GROUP = 10_000;
  private static final MapSize ATLAS = new MapSize("atlas.png", 1024, 1024, 5_592_404);
  private static final int RUNS = 9;

  /** Ten keys a second, which is quick typing. */
  static final long BETWEEN_KEYS_MILLIS = 100;

  private static final List<String> WORDS =
      List.of("crate", "barrel", "wall", "door", "tree", "rock", "lamp");
  private static final List<String> SEARCHES =
      List.of("c", "crate", "crate type:model tris>5", "*_1?.obj", "pack3/", "is:loaded", "");

  private static final List<String> TYPED =
      List.of("w", "wo", "wood", "wooden b", "wooden barrel", "barel", "container", "red lamp");

  @Override
  public List<String> javaOptions() {
    return OpenWindow.JAVA_OPTIONS;
  }

  /** Writes 100,000 small models, below five folders named root0 to root4. */
  static Pack studio(Inputs inputs) throws IOException {
    Pack studio = new Pack(inputs.newFolder());
    for (int i = 0; i < 10 * GROUP; i++) {
      studio.strip(
          "root%d/game%d/pack%d/%s_%d.obj"
              .formatted(i / GROUP / 2, i / GROUP, i % GROUP / 100, WORDS.get(i % WORDS.size()), i),
          1 + i % 11);
    }
    return studio;
  }

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Pack studio = studio(inputs);
    Path cache = inputs.newFolder();
    OpenWindow.startJavaFx();
    for (Path folder : List.of(studio.path("root0/game0"), studio.root())) {
      try (OpenWindow open = new OpenWindow(cache, inputs)) {
        measure(report, inputs, open, folder, folder.equals(studio.root()) ? "100,000" : "10,000");
      }
    }
  }

  private static void measure(
      Report report, Inputs inputs, OpenWindow open, Path folder, String size) throws Exception {
    BrowserViewModel browser = open.window.browser;
    // Paused, so that the scan and find have the machine alike.
    OpenWindow.run(() -> open.workspace().budget().setPausedByUser(true));
    double[] finds = new double[RUNS];
    double[] scans = new double[RUNS];
    double[] firstTiles = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      Path empty = inputs.newFolder();
      OpenWindow.run(() -> browser.open(empty));
      OpenWindow.await(() -> open.window.isLoaded() && browser.resultsProperty().get().isEmpty());
      finds[run] =
          Cost.of(inputs, Map.of(), "find", folder, "-type", "f", "-printf", "%s %T@ %p\\n")
              .millis();
      Scan scan = scan(open, folder);
      scans[run] = scan.millis();
      firstTiles[run] = 100 * scan.millisToFirstTiles() / scan.millis();
    }
    // Its best, because the window may still be painting while it runs.
    double find = Arrays.stream(finds).min().orElseThrow();
    report.within(size + " files: scan", Timing.median(scans), "find", find, "ms", 4);
    report.figure("  the first of " + RUNS + " scans", scans[0], "ms");
    report.atMost("  first tiles, as a share of the scan", Timing.median(firstTiles), "%", 100);
    OpenWindow.run(() -> open.workspace().budget().setPausedByUser(false));
    List<CatalogEntry> entries = open.catalog().contents().entries();
    entries.stream().skip(GROUP).forEach(entry -> learnMadeUpFacts(open.catalog(), entry));
    OpenWindow.await(open.window::isLoaded);

    Library library = open.workspace().library();
    BooleanSupplier allKnown =
        () -> open.window.isLoaded() && library.unread() + library.undescribed() == 0;
    OpenWindow.await(allKnown);
    // As the search box does when it gets the keyboard
    library.view().warmUp(library.place());
    // The tiles that these show for the first time are compiled, and bring new facts.
    String like = SearchText.term("like", entries.get(0).path().toString());
    List<String> likes = List.of(like, like + " tris>2");
    report.figure(
        "  slowest text while facts still arrive",
        slowest(browser, TYPED, BETWEEN_KEYS_MILLIS),
        "ms");
    for (String text : Stream.of(TYPED, SEARCHES, likes).flatMap(List::stream).toList()) {
      OpenWindow.run(() -> browser.searchProperty().set(text));
      OpenWindow.await(open.window::isLoaded);
    }
    OpenWindow.await(allKnown);
    double[][] searches = search(browser, SEARCHES, 0);
    double slowest = Arrays.stream(searches).mapToDouble(Timing::median).max().orElseThrow();
    report.atMost("  slowest of " + SEARCHES.size() + " searches", slowest, "ms", 100);
    report.figure(
        "  worst single answer",
        Arrays.stream(searches).flatMapToDouble(Arrays::stream).max().orElseThrow(),
        "ms");

    report.atMost(
        "  slowest of " + TYPED.size() + " texts as one types",
        slowest(browser, TYPED, BETWEEN_KEYS_MILLIS),
        "ms",
        50);
    report.figure(
        "  the same while the last answer is being painted", slowest(browser, TYPED, 0), "ms");
    report.atMost("  like:", slowest(browser, likes, 0), "ms", 200);
    report.figure(
        "  finding all twins",
        Timing.median(
            IntStream.range(0, 3).mapToDouble(run -> millisToFindTwins(entries)).toArray()),
        "ms");
    search(browser, List.of(""), 0);

    Hand hand = new Hand(open);
    double heap = Heartbeat.during(report, "scrolling", () -> hand.scroll("grid", 150, 2));
    List<Path> members = entries.stream().limit(GROUP).map(CatalogEntry::path).toList();
    Timing.Work load =
        () -> {
          open.submit("all", members);
          do {
            hand.scroll("grid", 10, 1);
          } while (!OpenWindow.get(() -> open.isDone("all")));
          open.unloadAll();
        };
    heap = Math.max(heap, Heartbeat.during(report, "a group of 10,000", load));
    report.atMost("  most heap in use", heap, "MB", 500);
    System.gc();
    Runtime java = Runtime.getRuntime();
    report.figure("  without garbage", (java.totalMemory() - java.freeMemory()) / 1e6, "MB");
  }

  /** Returns the milliseconds from each search being typed to its answer, in every run. */
  static double[][] search(BrowserViewModel browser, List<String> texts, long pauseMillis)
      throws Exception {
    double[][] millis = new double[texts.size()][RUNS];
    for (int run = 0; run < RUNS; run++) {
      for (int i = 0; i < texts.size(); i++) {
        String text = texts.get(i);
        Thread.sleep(pauseMillis);
        CompletableFuture<Long> answered = new CompletableFuture<>();
        long start = System.nanoTime();
        OpenWindow.run(
            () -> {
              browser.searchProperty().set(text);
              browser.whenAnswered(() -> answered.complete(System.nanoTime()));
            });
        millis[i][run] = (answered.get() - start) / 1e6;
      }
    }
    return millis;
  }

  private record Scan(double millis, double millisToFirstTiles) {}

  private static Scan scan(OpenWindow open, Path folder) throws Exception {
    long start = System.nanoTime();
    long[] tiles = {0};
    var watching =
        OpenWindow.get(
            () ->
                open.window
                    .browser
                    .resultsProperty()
                    .subscribe(
                        listed ->
                            tiles[0] =
                                tiles[0] == 0 && !listed.isEmpty() ? System.nanoTime() : tiles[0]));
    OpenWindow.run(() -> open.window.browser.open(folder));
    while (open.catalog().contents().scanning()) {
      Thread.sleep(1);
    }
    long end = System.nanoTime();
    OpenWindow.await(open.window.browser::isSettled);
    OpenWindow.run(watching::unsubscribe);
    return new Scan((end - start) / 1e6, (tiles[0] - start) / 1e6);
  }

  /** Compiling them all would take minutes; these weigh what a textured OBJ's facts do. */
  static void learnMadeUpFacts(Catalog catalog, CatalogEntry entry) {
    ModelFacts model =
        new ModelFacts(
            entry.file().bytes() / 20,
            3,
            0,
            0,
            new Bounds(new Vec3(0, 0, 0), new Vec3(1, 1, 1)),
            1,
            ModelFacts.Up.Y,
            0);
    List<Reference> references =
        List.of(
            new Reference(
                entry.name() + ".mtl",
                Reference.Kind.SIDE_FILE,
                Path.of(entry.path() + ".mtl"),
                false,
                null,
                List.of()),
            new Reference(
                "atlas.png",
                Reference.Kind.LINK,
                entry.path().resolveSibling("atlas.png"),
                false,
                null,
                List.of()));
    entry.learn(
        new Facts.OfModel(
            UUID.randomUUID().toString(),
            model,
            new ModelContents(
                2000,
                100,
                List.of("wood"),
                1,
                0,
                false,
                false,
                false,
                List.of(),
                "",
                List.of(),
                "",
                ""),
            List.of(),
            references,
            List.of()),
        entry.revision());
    entry.learnMaps(List.of(ATLAS), entry.revision());
    entry.setDigest(ContentDigest.unique(entry.path()), entry.revision());
    entry.learnAppearance(madeUpAppearance(new Random(entry.pathHash())), entry.revision());
    catalog.learnt();
  }

  private static double slowest(BrowserViewModel browser, List<String> texts, long pauseMillis)
      throws Exception {
    return Arrays.stream(search(browser, texts, pauseMillis))
        .mapToDouble(Timing::median)
        .max()
        .orElseThrow();
  }

  private static double millisToFindTwins(List<CatalogEntry> entries) {
    long start = System.nanoTime();
    Twins.among(entries);
    return (System.nanoTime() - start) / 1e6;
  }

  private static Appearance madeUpAppearance(Random random) {
    IntFunction<byte[]> bytes =
        length -> {
          byte[] values = new byte[length];
          for (int i = 0; i < length; i++) {
            values[i] = (byte) random.nextInt(length < 20 ? 40 : 128);
          }
          return values;
        };
    return ShapePrint.of(
        bytes.apply(Colour.values().length),
        bytes.apply(3),
        bytes.apply(ShapePrint.LENGTH),
        new Moments(
            random.nextInt(12, 5000),
            random.nextDouble(),
            random.nextDouble(),
            random.nextDouble(),
            random.nextDouble(),
            random.nextDouble()));
  }
}
