package dev.backlot.bench;

import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.Model;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.Renderer;
import dev.backlot.takeout.fit.Likeness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * {@code export} beside gltfpack and glTF Transform, which npm installs below {@code target}.
 * Errors are those of pictures of 512 pixels.
 */
final class FitBenchmark implements Benchmark {
  private static final int SIDE = 512;
  private static final int FEWEST_TRIANGLES = 900;

  private record Result(double error, double bytes, double triangles) {}

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path corpus = inputs.shared("corpus/gltf").orElse(null);
    Path workloads = inputs.workloads().orElse(null);
    if (corpus == null || workloads == null) {
      report.skipped("Fitting", "the corpus or the workloads are missing");
      return;
    }
    Path npm = Path.of("target", "bench", "npm").toAbsolutePath();
    if (!Files.exists(npm)) {
      Cost.of(
          inputs,
          Map.of(),
          "npm",
          "install",
          "--prefix",
          npm,
          "gltfpack@1.3",
          "@gltf-transform/cli@4.5");
    }
    Path peers = npm.resolve("node_modules/.bin");
    try (Renderer renderer = Renderer.start();
        HostCompiler compiler =
            HostCompiler.of(ResourceCompiler.builder().cacheFolder(inputs.newFolder()));
        Stream<Path> files = Files.walk(corpus)) {
      List<double[]> rows = new ArrayList<>();
      Set<String> seen = new HashSet<>();
      for (Path file :
          files.filter(path -> Disk.extension(path).matches("glb|gltf")).sorted().toList()) {
        try (OpenAssets open = new OpenAssets(compiler, 0)) {
          TexturedModel source = open.model(file).textured();
          Model model = source.model();
          if (model.facts().triangles() >= FEWEST_TRIANGLES
              && !(model.textures().isEmpty() && model.skins().isEmpty())
              && seen.add(Disk.stem(Disk.name(file)))) {
            double[] row = compare(inputs, peers, file, new Likeness(source, SIDE, renderer), open);
            System.out.printf(
                "  %s: error %.2f, gltfpack's %.2f; smallest %.0f B, %.2f, %.0f ms, glTF Transform's %.0f B, %.2f, %.0f ms%n",
                Disk.name(file), row[0], row[1], row[2], row[4], row[6], row[3], row[5], row[7]);
            rows.add(row);
          }
        } catch (IOException e) {
          System.out.println(
              "  "
                  + Disk.name(file)
                  + ": "
                  + Objects.toString(e.getMessage()).lines().findFirst().orElse(""));
        }
      }
      IntToDoubleFunction mean =
          column ->
              Math.exp(
                  rows.stream()
                      .mapToDouble(row -> Math.log(Math.max(0.01, row[column])))
                      .average()
                      .orElseThrow());
      report.within(
          "Error at the same number of triangles",
          mean.applyAsDouble(0),
          "gltfpack",
          mean.applyAsDouble(1),
          "",
          1);
      report.within(
          "Smallest that looks the same",
          mean.applyAsDouble(2) / 1000,
          "glTF Transform",
          mean.applyAsDouble(3) / 1000,
          "kB",
          0.8);
      report.within(
          "  its error",
          mean.applyAsDouble(4),
          "2, or its own",
          Math.max(2, mean.applyAsDouble(5)),
          "",
          1);
      report.within(
          "  its time", mean.applyAsDouble(6), "glTF Transform", mean.applyAsDouble(7), "ms", 5);
    }
    Path torus = workloads.resolve("torus.glb");
    double million = export(inputs, torus, inputs.newFolder(), "--triangles", "25%");
    report.within(
        "A million triangles to a quarter",
        million,
        "gltfpack",
        gltfpack(inputs, peers, torus, inputs.newFolder().resolve("out.glb")),
        "ms",
        2);
    Path tenfold =
        GrowthBenchmark.large(inputs, workloads, inputs.shared("bench/workloads.py").orElseThrow())
            .resolve("torus.glb");
    report.within(
        "Ten million",
        export(inputs, tenfold, inputs.newFolder(), "--triangles", "25%"),
        "a million",
        million,
        "ms",
        10);
  }

  private static double[] compare(
      Inputs inputs, Path peers, Path file, Likeness likeness, OpenAssets open) throws Exception {
    Path out = inputs.newFolder();
    String own = Disk.name(file) + ".glb";
    gltfpack(inputs, peers, file, out.resolve("packed.glb"));
    Result packed = judge(out.resolve("packed.glb"), likeness, open);
    export(inputs, file, out.resolve("fewer"), "--triangles", "" + (long) packed.triangles);
    double theirs =
        Cost.of(
                inputs,
                Map.of(),
                peers.resolve("gltf-transform"),
                "optimize",
                file,
                out.resolve("optimized.glb"),
                "--texture-compress",
                "webp",
                "--texture-size",
                "1024")
            .millis();
    double ours = export(inputs, file, out.resolve("smallest"), "--smallest", "" + SIDE);
    Result optimized = judge(out.resolve("optimized.glb"), likeness, open);
    Result smallest = judge(out.resolve("smallest").resolve(own), likeness, open);
    return new double[] {
      judge(out.resolve("fewer").resolve(own), likeness, open).error,
      packed.error,
      smallest.bytes,
      optimized.bytes,
      smallest.error,
      optimized.error,
      ours,
      theirs
    };
  }

  private static Result judge(Path file, Likeness likeness, OpenAssets open) throws IOException {
    TexturedModel result = open.model(file).textured();
    return new Result(
        likeness.error(result),
        (double) Files.size(file),
        (double) result.model().facts().triangles());
  }

  private static double gltfpack(Inputs inputs, Path peers, Path source, Path out)
      throws Exception {
    return Cost.of(
            inputs,
            Map.of(),
            peers.resolve("gltfpack"),
            "-i",
            source,
            "-o",
            out,
            "-si",
            "0.25",
            "-sp",
            "-se",
            "0.1")
        .millis();
  }

  private static double export(Inputs inputs, Path source, Path out, String option, String value)
      throws Exception {
    return Cost.of(
            inputs,
            Map.of(
                "BACKLOT_CACHE_DIR",
                inputs.newFolder().toString(),
                "BACKLOT_CONFIG_DIR",
                inputs.newFolder().toString()),
            inputs.launcher(),
            "export",
            source,
            "--out",
            out,
            option,
            value)
        .millis();
  }
}
