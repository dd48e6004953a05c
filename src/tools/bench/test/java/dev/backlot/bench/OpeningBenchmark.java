package dev.backlot.bench;

import dev.backlot.Pack;
import java.awt.Rectangle;
import java.awt.Robot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * From {@code backlot FILE}, for a model never seen, to its picture on the screen, beside F3D's
 * window. Both are timed from outside.
 */
final class OpeningBenchmark implements Benchmark {
  private static final int RUNS = 9;
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

  /** Time for the window to finish what follows its first picture. */
  private static final long REST_MILLIS = 2500;

  /** A strip through the preview, which is to the right of the tiles, and through F3D's window. */
  private static final Rectangle PREVIEW = new Rectangle(1230, 280, 2, 160);

  private static final Rectangle F3D = new Rectangle(500, 220, 2, 160);

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Robot screen = new Robot();
    Map<String, String> folders =
        Map.of(
            "BACKLOT_CACHE_DIR",
            inputs.newFolder().toString(),
            "BACKLOT_CONFIG_DIR",
            inputs.newFolder().toString());
    double[] closed = new double[RUNS];
    double[] open = new double[RUNS];
    double[] theirs = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      Path green = new Pack(inputs.newFolder()).cube("green.obj", "Kd 0 0.9" + run + " 0");
      Path red = new Pack(inputs.newFolder()).cube("red.obj", "Kd 0.9" + run + " 0 0");

      long start = System.nanoTime();
      Process window = start(folders, inputs.launcher(), green);
      try {
        closed[run] = millisUntil(start, () -> shows(screen, PREVIEW, "green"));
        Thread.sleep(REST_MILLIS);
        start = System.nanoTime();
        Process second = start(folders, inputs.launcher(), red);
        open[run] = millisUntil(start, () -> shows(screen, PREVIEW, "red"));
        second.waitFor();
      } finally {
        window.destroy();
        window.waitFor();
      }

      start = System.nanoTime();
      Process f3d = start(Map.of(), "f3d", "--dry-run", "--resolution=1000,600", green);
      try {
        theirs[run] = millisUntil(start, () -> shows(screen, F3D, "green"));
      } finally {
        f3d.destroy();
        f3d.waitFor();
      }
    }
    report.within(
        "A model never seen, with Backlot closed",
        Timing.median(closed),
        "F3D",
        Timing.median(theirs),
        "ms",
        2.5);
    report.within(
        "The same with Backlot open", Timing.median(open), "F3D", Timing.median(theirs), "ms", 0.8);
  }

  private static Process start(Map<String, String> environment, Object... command)
      throws IOException {
    ProcessBuilder process =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    process.environment().putAll(environment);
    return process.start();
  }

  private static double millisUntil(long start, BooleanSupplier seen)
      throws InterruptedException, TimeoutException {
    while (!seen.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE_NANOS) {
        throw new TimeoutException("The model did not show.");
      }
      Thread.sleep(10);
    }
    return (System.nanoTime() - start) / 1e6;
  }

  private static boolean shows(Robot screen, Rectangle strip, String hue) {
    int[] pixels =
        screen
            .createScreenCapture(strip)
            .getRGB(0, 0, strip.width, strip.height, null, 0, strip.width);
    return Arrays.stream(pixels).filter(pixel -> Pack.hue(pixel).equals(hue)).count()
        > pixels.length / 2;
  }
}
