package dev.backlot.bench;

import dev.backlot.base.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Whole processes with an empty cache: {@code backlot export} beside {@code backlot render}. */
final class ExportBenchmark implements Benchmark {
  private static final int RUNS = 3;

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path kit = inputs.shared("corpus/kit").orElse(null);
    Path workloads = inputs.workloads().orElse(null);
    if (kit == null || workloads == null) {
      report.skipped("Export", "the kit or the workloads are missing");
      return;
    }
    List<Cost> exports = new ArrayList<>();
    List<Cost> pictures = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      exports.add(backlot(inputs, "export", kit));
      pictures.add(backlot(inputs, "render", kit));
    }
    report.within(
        "The kit",
        Cost.median(exports).millis(),
        "thumbnails",
        Cost.median(pictures).millis(),
        "ms",
        2);
    grows(
        report, "Ten kits", backlot(inputs, "export", tenTimes(inputs, kit)), Cost.median(exports));

    Path large =
        GrowthBenchmark.large(inputs, workloads, inputs.shared("bench/workloads.py").orElseThrow());
    List<Cost> one = new ArrayList<>();
    List<Cost> cold = new ArrayList<>();
    List<Cost> ten = new ArrayList<>();
    for (String format : CompiledLoadBenchmark.FORMATS) {
      one.add(backlot(inputs, "export", workloads.resolve("torus." + format)));
      cold.add(
          PictureBenchmark.picture(
              inputs, inputs.newFolder(), workloads.resolve("torus." + format)));
      ten.add(backlot(inputs, "export", large.resolve("torus." + format)));
    }
    report.within(
        "A million triangles, four formats",
        Cost.geometricMean(one).millis(),
        "its picture",
        Cost.geometricMean(cold).millis(),
        "ms",
        1);
    grows(report, "Ten million", Cost.geometricMean(ten), Cost.geometricMean(one));
  }

  private static void grows(Report report, String what, Cost ten, Cost one) {
    report.within(what, ten.millis(), "a tenth", one.millis(), "ms", GrowthBenchmark.MOST_GROWTH);
    report.within(
        "  its largest process",
        ten.megabytes(),
        "a tenth",
        one.megabytes(),
        "MB",
        GrowthBenchmark.MOST_GROWTH);
  }

  private static Path tenTimes(Inputs inputs, Path kit) throws Exception {
    Path all = inputs.newFolder();
    for (int i = 0; i < 10; i++) {
      Path copy = Files.createDirectory(all.resolve("kit" + i));
      for (Path file : Disk.list(kit)) {
        Files.copy(file, copy.resolve(Disk.name(file)));
      }
    }
    return all;
  }

  private static Cost backlot(Inputs inputs, String command, Path source) throws Exception {
    Map<String, String> folders =
        Map.of(
            "BACKLOT_CACHE_DIR",
            inputs.newFolder().toString(),
            "BACKLOT_CONFIG_DIR",
            inputs.newFolder().toString());
    return Cost.of(
        inputs, folders, inputs.launcher(), command, source, "--out", inputs.newFolder());
  }
}
