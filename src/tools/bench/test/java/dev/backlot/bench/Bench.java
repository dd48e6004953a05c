package dev.backlot.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Runs the named benchmarks, or all of them, from the project's root. The exit status is 0 if every
 * target was met, 1 if not, and 2 for an unknown name.
 */
public final class Bench {
  private static final String IN_OWN_PROCESS = "backlot.bench.child";

  private Bench() {}

  private static Map<String, Supplier<Benchmark>> benchmarks() {
    Map<String, Supplier<Benchmark>> all = new LinkedHashMap<>();
    all.put("loader", LoaderBenchmark::new);
    all.put("orbit", OrbitBenchmark::new);
    all.put("compiled", CompiledLoadBenchmark::new);
    all.put("fbx", FbxBenchmark::new);
    all.put("usd", UsdBenchmark::new);
    all.put("engine", EngineLoadBenchmark::new);
    all.put("game", GameBenchmark::new);
    all.put("attach", AttachBenchmark::new);
    all.put("pictures", PictureBenchmark::new);
    all.put("growth", GrowthBenchmark::new);
    all.put("export", ExportBenchmark::new);
    all.put("fit", FitBenchmark::new);
    all.put("projects", ProjectsBenchmark::new);
    all.put("studio", StudioBenchmark::new);
    all.put("window", WindowBenchmark::new);
    all.put("window-floor", FloorBenchmark::new);
    all.put("review", ReviewBenchmark::new);
    all.put("launch", LaunchBenchmark::new);
    all.put("opening", OpeningBenchmark::new);
    all.put("scale", ScaleBenchmark::new);
    all.put("scale-library", LibraryAtScale::new);
    all.put("soak", SoakBenchmark::new);
    return all;
  }

  public static void main(String[] arguments) throws Exception {
    Map<String, Supplier<Benchmark>> all = benchmarks();
    List<String> names = arguments.length == 0 ? List.copyOf(all.keySet()) : List.of(arguments);
    if (names.equals(List.of("--list"))) {
      all.keySet().forEach(System.out::println);
      return;
    }
    if (!all.keySet().containsAll(names)) {
      System.err.println("The benchmarks are: " + String.join(", ", all.keySet()) + ".");
      System.exit(2);
    }
    boolean met = true;
    if (Boolean.getBoolean(IN_OWN_PROCESS)) {
      Report report = new Report(names.get(0));
      try (Inputs inputs = new Inputs()) {
        all.get(names.get(0)).get().measure(report, inputs);
      }
      met = report.allMet();
    } else {
      for (String name : all.keySet()) {
        if (names.contains(name) || names.contains(name.replaceFirst("-.*", ""))) {
          met &= inOwnProcess(name, all.get(name).get().javaOptions());
        }
      }
    }
    System.exit(met ? 0 : 1);
  }

  /** One benchmark's heap, threads and compiled code must not help or hinder the next. */
  private static boolean inOwnProcess(String name, List<String> options)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    List<String> command = new ArrayList<>(List.of(java, "-D" + IN_OWN_PROCESS + "=true"));
    command.addAll(options);
    command.addAll(List.of("-cp", classPath, Bench.class.getName(), name));
    ProcessBuilder process = new ProcessBuilder(command).inheritIO();
    // As the launcher does.
    process.environment().putIfAbsent("MALLOC_ARENA_MAX", "2");
    return process.start().waitFor() == 0;
  }
}
