package dev.backlot.bench;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A game's load of a million triangles from their source, beside jMonkeyEngine's. */
final class EngineLoadBenchmark implements Benchmark {
  private static final int RUNS = 3;
  private static final int MILLION = 1_000_000;

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path workloads = inputs.workloads().orElse(null);
    if (workloads == null) {
      report.skipped("Loads", "there are no workloads");
      return;
    }
    Logger.getLogger("").setLevel(Level.SEVERE);
    for (String name : List.of("torus.obj", "torus.glb")) {
      Path source = workloads.resolve(name);
      Path kept = inputs.newFolder();
      backlot(source, kept);
      report.figure(
          name + ", empty cache, worker's start included",
          Timing.median(RUNS, () -> backlot(source, inputs.newFolder())),
          "ms");
      report.figure(name + ", cached", Timing.median(RUNS, () -> backlot(source, kept)), "ms");
      report.figure(
          name + ", jMonkeyEngine",
          Timing.median(RUNS, () -> jMonkeyEngine(workloads, name)),
          "ms");
    }
  }

  private static double backlot(Path source, Path cache) throws Exception {
    try (ResourceCompiler compiler =
        ResourceCompiler.builder().cacheFolder(cache).configFolder(cache).build()) {
      return Timing.millis(
          () -> {
            Model model =
                ModelFile.read(compiler.compile(source, Map.of(), Progress.NONE).output());
            requireWhole(model.facts().triangles());
            model.storage().close();
          });
    }
  }

  private static double jMonkeyEngine(Path folder, String name) throws Exception {
    DesktopAssetManager assets = new DesktopAssetManager(true);
    assets.registerLocator(folder.toString(), FileLocator.class);
    return Timing.millis(() -> requireWhole(assets.loadModel(name).getTriangleCount()));
  }

  private static void requireWhole(long triangles) throws IOException {
    if (triangles < MILLION) {
      throw new IOException("Only " + triangles + " triangles were loaded.");
    }
  }
}
