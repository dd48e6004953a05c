package dev.backlot.bench;

import dev.backlot.Nginx;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** A studio's build: compiled, fetched, in shards, and with nothing changed. */
final class StudioBenchmark implements Benchmark {
  private static final int ASSETS = Integer.getInteger("backlot.bench.assets", 10_000);
  private static final int SHARDS = 4;
  private static final int SMALL_MAP = 256;
  private static final int LARGE_MAP = 2048;
  private static final int HEAVY_ASSETS = 400;

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    measureLight(report, inputs);
    measureHeavy(report, inputs);
  }

  /** What a fetch saves grows with the work in each asset. */
  private static void measureHeavy(Report report, Inputs inputs) throws Exception {
    Path library = library(inputs, HEAVY_ASSETS, LARGE_MAP);
    double compiling = compile(inputs, library, inputs.newFolder());
    try (Nginx server = new Nginx(inputs.newFolder())) {
      String remote = "--remote-cache=" + server.url();
      compile(inputs, library, inputs.newFolder(), remote);
      report.faster(
          "%,d assets with %d px maps, warm server".formatted(HEAVY_ASSETS, LARGE_MAP),
          compile(inputs, copy(library, inputs.newFolder()), inputs.newFolder(), remote),
          "compiling",
          compiling,
          "ms",
          5);
    }
  }

  private static void measureLight(Report report, Inputs inputs) throws Exception {
    Path library = library(inputs, ASSETS, SMALL_MAP);
    double compiling = compile(inputs, library, inputs.newFolder());
    report.figure("%,d assets, compiled with no server".formatted(ASSETS), compiling, "ms");

    try (Nginx server = new Nginx(inputs.newFolder())) {
      String remote = "--remote-cache=" + server.url();
      // One after another, each would find what those before it had added, as on a farm none does.
      DoubleSummaryStatistics shards = new DoubleSummaryStatistics();
      for (int i = 1; i <= SHARDS; i++) {
        shards.accept(compile(inputs, library, inputs.newFolder(), "--shard=" + i + "/" + SHARDS));
      }
      report.within(
          "The slowest of four shards, with no server",
          shards.getMax(),
          "the quickest",
          shards.getMin(),
          "ms",
          1.2);
      report.figure(
          "Compiled while filling the server",
          compile(inputs, library, inputs.newFolder(), remote),
          "ms");

      Path checkout = copy(library, inputs.newFolder().resolve("checkout"));
      Path out = inputs.newFolder();
      report.faster(
          "A fresh checkout with a warm server",
          compile(inputs, checkout, out, remote),
          "compiling",
          compiling,
          "ms",
          5);
      double unchanged = Timing.median(3, () -> compile(inputs, checkout, out));
      report.atMost("With nothing changed", unchanged, "ms", 2000);
      double start =
          Timing.median(
              3, () -> compile(inputs, checkout.resolve("set0/prop0.obj"), inputs.newFolder()));
      report.within(
          "One shard of 100, past its start",
          Timing.median(3, () -> compile(inputs, checkout, inputs.newFolder(), "--shard=1/100"))
              - start,
          "the whole",
          compiling,
          "ms",
          0.03);

      Path tenfold = inputs.newFolder();
      for (int i = 0; i < 10; i++) {
        copy(library, tenfold.resolve("copy" + i));
      }
      Path tenfoldOut = inputs.newFolder();
      report.figure(
          "Ten copies with a warm server", compile(inputs, tenfold, tenfoldOut, remote), "ms");
      report.within(
          "Ten copies with nothing changed",
          Timing.median(3, () -> compile(inputs, tenfold, tenfoldOut)),
          "one",
          unchanged,
          "ms",
          10);
    }
  }

  private static double compile(Inputs inputs, Path sources, Path out, String... more)
      throws Exception {
    List<Object> command =
        new ArrayList<>(
            List.of(inputs.launcher(), "compile", sources, "--out", out, "--arg", "compress=true"));
    command.addAll(List.of(more));
    Map<String, String> folders =
        Map.of(
            "BACKLOT_CACHE_DIR",
            inputs.newFolder().toString(),
            "BACKLOT_CONFIG_DIR",
            inputs.newFolder().toString());
    // The disk must not still be writing what the run before has left.
    new ProcessBuilder("sync").start().waitFor();
    return Cost.of(inputs, folders, command.toArray()).millis();
  }

  private static Path library(Inputs inputs, int assets, int mapSide) throws IOException {
    Path library = inputs.newFolder();
    IntStream.range(0, assets / 2)
        .parallel()
        .forEach(
            i -> {
              try {
                writeProp(Files.createDirectories(library.resolve("set" + i / 50)), i, mapSide);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    return library;
  }

  /** Writes a patch of ground of 200 to 3,000 triangles, its material and a texture of its own. */
  private static void writeProp(Path folder, int number, int mapSide) throws IOException {
    Random random = new Random(number);
    int side = 11 + random.nextInt(30);
    StringBuilder obj = new StringBuilder("mtllib prop" + number + ".mtl\nusemtl paint\n");
    for (int i = 0; i < side * side; i++) {
      int row = i / side;
      obj.append("v " + i % side + " " + random.nextFloat() + " " + row + "\n");
      obj.append("vt " + (float) (i % side) / side + " " + (float) row / side + "\n");
    }
    for (int i = 1; i <= side * (side - 1); i++) {
      if (i % side != 0) {
        obj.append("f");
        IntStream.of(i, i + side, i + side + 1, i + 1)
            .forEach(corner -> obj.append(" " + corner + "/" + corner));
        obj.append("\n");
      }
    }
    Files.writeString(folder.resolve("prop" + number + ".obj"), obj);
    Files.writeString(
        folder.resolve("prop" + number + ".mtl"), "newmtl paint\nmap_Kd prop" + number + ".png\n");

    BufferedImage image = new BufferedImage(mapSide, mapSide, BufferedImage.TYPE_INT_RGB);
    int tint = random.nextInt() & 0x7F7F7F;
    for (int y = 0; y < mapSide; y++) {
      for (int x = 0; x < mapSide; x++) {
        image.setRGB(
            x,
            y,
            tint
                + 64 * x / mapSide * 0x10000
                + 64 * y / mapSide * 0x100
                + 0x010101 * random.nextInt(16));
      }
    }
    ImageIO.write(image, "png", folder.resolve("prop" + number + ".png").toFile());
  }

  /** Links stand for the copies, to save the disk. */
  private static Path copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path place = to.resolve(from.relativize(file));
        Files.createDirectories(place.getParent());
        Files.createLink(place, file);
      }
    }
    return to;
  }
}
