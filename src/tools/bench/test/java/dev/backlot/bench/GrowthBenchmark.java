package dev.backlot.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How the cost of {@code backlot render} grows from one million triangles to ten. */
final class GrowthBenchmark implements Benchmark {
  /** The torus has twice the square of this many triangles. */
  private static final int SIDE = 2239;

  /** "About ten times": sorting grows a little faster, and caches help less. */
  static final double MOST_GROWTH = 13;

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path small = inputs.workloads().orElse(null);
    Path script = inputs.shared("bench/workloads.py").orElse(null);
    if (small == null || script == null) {
      report.skipped("Ten million triangles", "there are no workloads");
      return;
    }
    Path large = large(inputs, small, script);
    List<Cost> one = coldAndCached(inputs, small);
    List<Cost> ten = coldAndCached(inputs, large);
    for (int i = 0; i < 2; i++) {
      String what = "Ten million triangles, " + (i == 0 ? "empty cache" : "cached");
      report.within(what, ten.get(i).millis(), "a million", one.get(i).millis(), "ms", MOST_GROWTH);
      report.within(
          "Its largest process",
          ten.get(i).megabytes(),
          "a million",
          one.get(i).megabytes(),
          "MB",
          MOST_GROWTH);
    }
  }

  /** Returns the folder of models with ten million triangles, which is written once and kept. */
  static Path large(Inputs inputs, Path small, Path script) throws Exception {
    Path large = small.resolveSibling("workloads-" + SIDE);
    if (!Files.exists(large)) {
      Path draft = Files.createTempDirectory(small.toAbsolutePath().getParent(), "draft");
      var unused = Cost.of(inputs, Map.of(), "python3", script, draft, SIDE);
      Files.move(draft, large);
    }
    return large;
  }

  private static List<Cost> coldAndCached(Inputs inputs, Path workloads) throws Exception {
    List<Cost> cold = new ArrayList<>();
    List<Cost> cached = new ArrayList<>();
    for (String format : CompiledLoadBenchmark.FORMATS) {
      Path cache = inputs.newFolder();
      Path model = workloads.resolve("torus." + format);
      cold.add(PictureBenchmark.picture(inputs, cache, model));
      cached.add(PictureBenchmark.picture(inputs, cache, model));
    }
    return List.of(Cost.geometricMean(cold), Cost.geometricMean(cached));
  }
}
