package dev.backlot.bench;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A level's load in a libGDX window, beside {@code AssetManager} on G3DB and PNG files of the same.
 */
final class GameBenchmark implements Benchmark {
  private static final int RUNS = 5;
  private static final Path MODULE = Path.of("target/modules/backlot-game");

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path workloads = inputs.workloads().orElse(null);
    if (workloads == null) {
      report.skipped("The level", "there are no workloads");
      return;
    }
    Path compiled = inputs.newFolder();
    Path own = inputs.newFolder();
    Cost.of(
        inputs,
        Map.of(),
        inputs.launcher(),
        "compile",
        "assets/buildings",
        "assets/props",
        workloads.resolve("prop.glb"),
        "--out",
        compiled);
    race(inputs, "convert", compiled, own);
    List<Cost> ours = new ArrayList<>();
    List<Cost> theirs = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      ours.add(race(inputs, "backlot", compiled, own));
      theirs.add(race(inputs, "libgdx", compiled, own));
    }
    report.faster(
        "To the first complete frame", printed(ours, 0), "libGDX", printed(theirs, 0), "ms", 5);
    report.within(
        "Longest frame while loading", printed(ours, 1), "libGDX", printed(theirs, 1), "ms", 0.25);
    report.within(
        "Peak resident memory",
        Cost.median(ours).megabytes(),
        "libGDX",
        Cost.median(theirs).megabytes(),
        "MB",
        1);
  }

  private static Cost race(Inputs inputs, String side, Path compiled, Path own) throws Exception {
    String classPath =
        String.join(
            File.pathSeparator,
            MODULE.resolve("test-classes").toString(),
            Files.readString(MODULE.resolve("classpath")));
    return Cost.of(
        inputs,
        Map.of(),
        Path.of(System.getProperty("java.home"), "bin", "java"),
        "-cp",
        classPath,
        "dev.backlot.game.LevelRace",
        side,
        compiled,
        own);
  }

  private static double printed(List<Cost> runs, int word) {
    return Timing.median(
        runs.stream()
            .mapToDouble(run -> Double.parseDouble(run.lastLine().split(" ", -1)[word]))
            .toArray());
  }
}
