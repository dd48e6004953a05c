package dev.backlot.bench;

import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.LoadGroup;
import dev.backlot.asset.Loader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;

/** The loader core's own overhead beside libGDX's, and how it grows with assets and workers. */
final class LoaderBenchmark implements Benchmark {
  private static final int ROUNDS = 21;
  private static final Duration BUDGET = Duration.ofMillis(4);
  private static final Loader<Long> IDLE = context -> () -> 0L;
  private static final Loader<Long> BURNING =
      context -> {
        long sum = new SplittableRandom(context.id().hashCode()).longs(3_000_000).sum();
        return () -> sum;
      };

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    groupOfTenThousand(report);

    Timing.median(5, () -> load(IDLE, 1, 100_000));
    // The sizes take turns, because heap that has never been used is much slower to touch.
    double[] small = new double[ROUNDS];
    double[] large = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      small[round] = meanOfTenSmallLoads();
      large[round] = load(IDLE, 1, 100_000);
    }
    double few = Timing.median(small);
    double many = Timing.median(large);
    report.within("100,000 assets", many, "10,000", few, "ms", 15);

    load(BURNING, 2, 100);
    double one = Timing.median(5, () -> load(BURNING, 1, 200));
    double two = Timing.median(5, () -> load(BURNING, 2, 200));
    report.faster("Two workers, loaders that burn CPU", two, "one worker", one, "ms", 1.7);

    idlePumps(report);

    // Both sides have one loader thread, and are warm. The last line takes libGDX over a minute.
    Timing.median(2, () -> GdxPeer.load(10_000));
    double peerFew = Timing.median(5, () -> GdxPeer.load(10_000));
    report.faster("10,000 assets", few, "libGDX", peerFew, "ms", 5);
    report.faster("100,000 assets", many, "libGDX", GdxPeer.load(100_000), "ms", 50);
  }

  /** The median of single small loads would leave out the collections that each has a share in. */
  private static double meanOfTenSmallLoads() throws Exception {
    double sum = 0;
    for (int i = 0; i < 10; i++) {
      sum += load(IDLE, 1, 10_000);
    }
    return sum / 10;
  }

  /** Runs first, on code that is still cold, as a window's first large group does. */
  private static void groupOfTenThousand(Report report) throws Exception {
    try (Level level = new Level(IDLE, 1)) {
      level.assets.onChange(ids -> ids.forEach(level.assets::status));
      level.submit(level.plan(10));
      level.pumpUntilDone();
      level.group.close();
      LoadGroup.Builder plan = level.plan(10_000);
      report.figure(
          "Submit a group of 10,000, cold", Timing.millis(() -> level.submit(plan)), "ms");
      report.atMost("Its longest pump, of a 4 ms budget", level.pumpUntilDone(), "ms", 50);
      report.atMost("Close it", Timing.millis(level.group::close), "ms", 50);
    }
  }

  private static double load(Loader<Long> loader, int workers, int count) throws Exception {
    try (Level level = new Level(loader, workers)) {
      return Timing.millis(
          () -> {
            level.submit(level.plan(count));
            level.pumpUntilDone();
          });
    }
  }

  /** The two take turns and each keeps its best, because the figures are tiny beside any noise. */
  private static void idlePumps(Report report) throws Exception {
    try (Level small = new Level(IDLE, 1);
        Level large = new Level(IDLE, 1)) {
      small.submit(small.plan(10));
      small.pumpUntilDone();
      large.submit(large.plan(100_000));
      large.pumpUntilDone();
      double few = Double.MAX_VALUE;
      double many = Double.MAX_VALUE;
      for (int round = 0; round < 200; round++) {
        few = Math.min(few, idlePumpNanos(small));
        many = Math.min(many, idlePumpNanos(large));
      }
      report.within("Idle pump, 100,000 loaded", many, "ten loaded", few, "ns", 1.2);
    }
  }

  private static double idlePumpNanos(Level level) {
    int pumps = 10_000;
    long start = System.nanoTime();
    for (int i = 0; i < pumps; i++) {
      level.assets.pump(BUDGET);
    }
    return (System.nanoTime() - start) / (double) pumps;
  }

  /** A loader with one group, whose main thread sleeps until a pump is due. */
  private static final class Level implements AutoCloseable {
    final Assets assets;
    LoadGroup group;
    private final Semaphore due = new Semaphore(0);
    private final AssetType<Long> type;

    Level(Loader<Long> loader, int workers) {
      assets = Assets.builder().workers(workers).onPumpDue(due::release).build();
      type = assets.register("thing", loader);
    }

    LoadGroup.Builder plan(int count) {
      LoadGroup.Builder plan = assets.group("level");
      for (int i = 0; i < count; i++) {
        plan.add(type.file(Path.of("assets/" + i + ".thing")));
      }
      return plan;
    }

    void submit(LoadGroup.Builder plan) {
      group = plan.submit();
    }

    /** Returns the longest pump's milliseconds. */
    double pumpUntilDone() throws Exception {
      double longest = 0;
      while (!group.isDone()) {
        due.acquire();
        longest = Math.max(longest, Timing.millis(() -> assets.pump(BUDGET)));
      }
      if (!group.succeeded()) {
        throw new IllegalStateException("Some assets failed: " + group.failures());
      }
      return longest;
    }

    @Override
    public void close() {
      group.close();
      assets.close();
    }
  }
}
