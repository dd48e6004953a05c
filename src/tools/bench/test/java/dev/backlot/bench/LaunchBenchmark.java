package dev.backlot.bench;

import dev.backlot.Pack;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** From starting the launcher to the kit's cached thumbnails on the screen, beside F3D's start. */
final class LaunchBenchmark implements Benchmark {
  private static final int RUNS = 11;
  private static final long STILL_NANOS = TimeUnit.SECONDS.toNanos(6);
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path kit = inputs.shared("corpus/kit").orElse(null);
    if (kit == null) {
      report.skipped("Launch", "the kit is missing");
      return;
    }
    ProcessBuilder launcher =
        new ProcessBuilder(inputs.launcher().toString(), kit.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    launcher
        .environment()
        .putAll(
            Map.of(
                "BACKLOT_CACHE_DIR",
                inputs.newFolder().toString(),
                "BACKLOT_CONFIG_DIR",
                inputs.newFolder().toString()));
    Robot screen = new Robot();
    // A strip down the grid's last column, whose tiles are the last to be filled.
    Rectangle strip =
        new Rectangle(
            (Toolkit.getDefaultToolkit().getScreenSize().width - 1400) / 2 + 810, 200, 8, 440);
    int[] blank = look(screen, strip);
    int[] filled = lookUntilStill(launcher, screen, strip, blank);
    Path triangle = new Pack(inputs.newFolder()).strip("triangle.obj", 1);
    // The two take turns, so that a slow spell of the machine falls on both.
    double[] ours = new double[RUNS];
    double[] theirs = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      Process window = launcher.start();
      try {
        while (!Arrays.equals(look(screen, strip), filled)) {
          pause(start);
        }
        ours[run] = (System.nanoTime() - start) / 1e6;
      } finally {
        end(window, screen, strip, blank);
      }
      theirs[run] = PictureBenchmark.f3dPicture(inputs, triangle).millis();
    }
    report.within(
        "Launch to the kit's cached thumbnails",
        Timing.median(ours),
        "F3D, one triangle",
        Timing.median(theirs),
        "ms",
        2.5);
  }

  /** Fills the cache, and returns what the strip then shows. */
  private static int[] lookUntilStill(
      ProcessBuilder launcher, Robot screen, Rectangle strip, int[] blank) throws Exception {
    long start = System.nanoTime();
    Process window = launcher.start();
    try {
      int[] last = blank;
      for (long since = start;
          Arrays.equals(last, blank) || System.nanoTime() - since < STILL_NANOS;
          pause(start)) {
        int[] now = look(screen, strip);
        since = Arrays.equals(now, last) ? since : System.nanoTime();
        last = now;
      }
      if (Arrays.stream(last).distinct().count() < 200) {
        throw new IllegalStateException(
            "The strip shows no thumbnails. Is a window manager moving the window?");
      }
      return last;
    } finally {
      end(window, screen, strip, blank);
    }
  }

  private static void end(Process window, Robot screen, Rectangle strip, int[] blank)
      throws Exception {
    window.destroy();
    window.waitFor();
    for (long start = System.nanoTime(); !Arrays.equals(look(screen, strip), blank); ) {
      pause(start);
    }
  }

  private static void pause(long start) throws InterruptedException, TimeoutException {
    if (System.nanoTime() - start > PATIENCE_NANOS) {
      throw new TimeoutException("The screen did not get there.");
    }
    Thread.sleep(20);
  }

  private static int[] look(Robot screen, Rectangle strip) {
    return screen
        .createScreenCapture(strip)
        .getRGB(0, 0, strip.width, strip.height, null, 0, strip.width);
  }
}
