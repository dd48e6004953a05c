package dev.backlot.bench;

import dev.backlot.catalog.appearance.Appearances;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.render.Renderer;
import dev.backlot.workspace.thumbnails.PictureBatch;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Whole processes from a model to its picture: {@code backlot render} beside F3D. */
final class PictureBenchmark implements Benchmark {
  private static final int RUNS = 3;
  private static final int WIDTH = 1000;
  private static final int HEIGHT = 600;
  private static final int THUMBNAIL = 256;

  /** F3D's cost is its start, so every eighth model tells its rate. */
  private static final int SAMPLE_STEP = 8;

  /** Those of the corpus with a map of 2048 pixels that F3D reads. */
  private static final List<String> PUBLIC =
      List.of(
          "AlphaBlendModeTest/glTF/AlphaBlendModeTest.gltf",
          "CesiumMilkTruck/glTF/CesiumMilkTruck.gltf",
          "NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb");

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path kit = inputs.shared("corpus/kit").orElse(null);
    Path workloads = inputs.workloads().orElse(null);
    if (kit == null || workloads == null) {
      report.skipped("Pictures", "the kit or the workloads are missing");
      return;
    }
    thumbnails(report, inputs, kit);
    millions(report, inputs, workloads);
    textured(report, inputs, "A prop with 4K maps", List.of(workloads.resolve("prop.glb")));
    textured(
        report,
        inputs,
        "Public models with 2K maps",
        PUBLIC.stream().map(kit.resolveSibling("gltf")::resolve).toList());
  }

  private static void thumbnails(Report report, Inputs inputs, Path kit) throws Exception {
    List<Path> models;
    try (ResourceCompiler compiler = ResourceCompiler.builder().build();
        Stream<Path> files = Files.walk(kit)) {
      models =
          files
              .filter(file -> compiler.outputExtension(file).orElse("").equals("blmodel"))
              .sorted()
              .toList();
    }
    double ours =
        Timing.median(
            RUNS, () -> backlot(inputs, inputs.newFolder(), models, THUMBNAIL, THUMBNAIL).millis());
    List<Cost> theirs = new ArrayList<>();
    for (int i = 0; i < models.size(); i += SAMPLE_STEP) {
      theirs.add(f3d(inputs, models.get(i), THUMBNAIL, THUMBNAIL));
    }
    report.faster(
        "Each of the kit's " + models.size() + " thumbnails, empty cache",
        ours / models.size(),
        "F3D",
        Cost.median(theirs).millis(),
        "ms",
        30);
    appearances(report, inputs, models);
  }

  /** In one process, as in the window: the thumbnails first, and then what search goes by. */
  private static void appearances(Report report, Inputs inputs, List<Path> models)
      throws Exception {
    double[] drawing = new double[RUNS];
    double[] describing = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      try (Renderer renderer = Renderer.start();
          HostCompiler compiler =
              HostCompiler.of(ResourceCompiler.builder().cacheFolder(inputs.newFolder()))) {
        PictureBatch batch = new PictureBatch(THUMBNAIL, THUMBNAIL);
        drawing[run] =
            Timing.millis(() -> batch.run(models, compiler, renderer, 2, (outcome, index) -> {}));
        describing[run] = Timing.millis(() -> models.forEach(new Appearances(compiler)::of));
      }
    }
    report.within(
        "Their shapes and colours",
        Timing.median(describing),
        "the thumbnails",
        Timing.median(drawing),
        "ms",
        0.15);
  }

  private static void millions(Report report, Inputs inputs, Path workloads) throws Exception {
    List<Cost> cold = new ArrayList<>();
    List<Cost> cached = new ArrayList<>();
    List<Cost> f3d = new ArrayList<>();
    for (String format : CompiledLoadBenchmark.FORMATS) {
      List<Cost> medians = inTurns(inputs, workloads.resolve("torus." + format));
      cold.add(medians.get(0));
      cached.add(medians.get(1));
      f3d.add(medians.get(2));
      String name = format.toUpperCase(Locale.ROOT);
      report.figure(name + ", empty cache", medians.get(0).millis(), "ms");
      report.figure(name + ", cached", medians.get(1).millis(), "ms");
      report.figure(name + ", F3D", medians.get(2).millis(), "ms");
    }
    Cost peer = Cost.geometricMean(f3d);
    Cost warm = Cost.geometricMean(cached);
    report.within(
        "A million triangles, empty cache, four formats",
        Cost.geometricMean(cold).millis(),
        "F3D",
        peer.millis(),
        "ms",
        1);
    report.within("The same, cached", warm.millis(), "F3D", peer.millis(), "ms", 0.65);
    report.within(
        "Peak memory of the cached picture", warm.megabytes(), "F3D", peer.megabytes(), "MB", 1);
  }

  private static void textured(Report report, Inputs inputs, String what, List<Path> models)
      throws Exception {
    List<List<Cost>> medians = new ArrayList<>();
    for (Path model : models) {
      medians.add(inTurns(inputs, model));
    }
    IntToDoubleFunction millis =
        side ->
            Cost.geometricMean(medians.stream().map(costs -> costs.get(side)).toList()).millis();
    report.within(
        what + ", empty cache", millis.applyAsDouble(0), "F3D", millis.applyAsDouble(2), "ms", 1);
    report.within(
        "The same, cached", millis.applyAsDouble(1), "F3D", millis.applyAsDouble(2), "ms", 0.65);
  }

  /** Returns the medians with an empty cache, with a full one, and of F3D. */
  private static List<Cost> inTurns(Inputs inputs, Path model) throws Exception {
    List<List<Cost>> runs = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    // Taking turns spreads the machine's moods over both sides.
    for (int run = 0; run < RUNS; run++) {
      Path cache = inputs.newFolder();
      runs.get(0).add(picture(inputs, cache, model));
      runs.get(1).add(picture(inputs, cache, model));
      runs.get(2).add(f3d(inputs, model, WIDTH, HEIGHT));
    }
    return runs.stream().map(Cost::median).toList();
  }

  /** Renders one model at the size of the comparison. */
  static Cost picture(Inputs inputs, Path cache, Path model) throws Exception {
    return backlot(inputs, cache, List.of(model), WIDTH, HEIGHT);
  }

  /** Has F3D draw one model at the size of the comparison. */
  static Cost f3dPicture(Inputs inputs, Path model) throws Exception {
    return f3d(inputs, model, WIDTH, HEIGHT);
  }

  private static Cost backlot(Inputs inputs, Path cache, List<Path> models, int width, int height)
      throws Exception {
    Path out = inputs.newFolder();
    List<Object> command = new ArrayList<>(List.of(inputs.launcher(), "render", "--out", out));
    command.addAll(List.of("--size", width + "x" + height));
    command.addAll(models);
    Map<String, String> folders =
        Map.of(
            "BACKLOT_CACHE_DIR",
            cache.toString(),
            "BACKLOT_CONFIG_DIR",
            inputs.newFolder().toString());
    Cost cost = Cost.of(inputs, folders, command.toArray());
    for (Path model : models) {
      requireDrawn(out.resolve(model.getFileName() + ".png"), width, height);
    }
    return cost;
  }

  private static Cost f3d(Inputs inputs, Path model, int width, int height) throws Exception {
    Path png = inputs.newFolder().resolve("f3d.png");
    // A dry run reads no configuration, which would add a grid and costly effects.
    Cost cost =
        Cost.of(
            inputs,
            Map.of(),
            "f3d",
            "--dry-run",
            "--resolution=" + width + "," + height,
            "--output=" + png,
            model);
    requireDrawn(png, width, height);
    return cost;
  }

  /** A blank picture is quick, and does not count. */
  private static void requireDrawn(Path png, int width, int height) throws IOException {
    BufferedImage picture = ImageIO.read(png.toFile());
    int[] pixels =
        picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
    if (pixels.length != width * height
        || Arrays.stream(pixels).allMatch(pixel -> pixel == pixels[0])) {
      throw new IOException(png + " is blank or of the wrong size.");
    }
  }
}
