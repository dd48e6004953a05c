package dev.backlot.bench;

import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadGroup;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** What a game's main thread pays for publishing its loader, and for a monitor that is attached. */
final class AttachBenchmark implements Benchmark {
  private static final int ASSETS = 10_000;
  private static final Duration BUDGET = Duration.ofMillis(4);
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    try (Assets plain = Assets.builder().workers(0).build();
        Assets published = Assets.builder().workers(0).build()) {
      published.publish("Benchmark");
      try (LoadGroup first = level(plain);
          LoadGroup second = level(published)) {
        double without = Double.MAX_VALUE;
        double with = Double.MAX_VALUE;
        for (int round = 0; round < 300; round++) {
          without = Math.min(without, busyPumpMicros(plain, first));
          with = Math.min(with, busyPumpMicros(published, second));
        }
        report.within("A pump, published and unattached", with, "unpublished", without, "µs", 1.01);

        double alone = frameMillis(published, second);
        Process monitor =
            new ProcessBuilder(
                    inputs.launcher().toString(),
                    "attach",
                    Long.toString(ProcessHandle.current().pid()))
                .inheritIO()
                .start();
        try {
          double worst = 0;
          for (int period = 0; period < 8; period++) {
            worst = Math.max(worst, frameMillis(published, second));
          }
          report.atMost("A frame's cost of being attached, worst 2 s", worst - alone, "ms", 0.2);
          report.figure("A frame's pump, unattached", alone, "ms");
          // One thread listens, and each monitor has another.
          if (Thread.getAllStackTraces().keySet().stream()
                  .filter(thread -> thread.getName().equals("backlot-socket"))
                  .count()
              < 2) {
            throw new IOException("The window did not attach.");
          }
        } finally {
          monitor.destroy();
        }
      }
    }
  }

  private static LoadGroup level(Assets assets) {
    AssetType<Long> type = assets.register("thing", context -> () -> 0L);
    LoadGroup level =
        assets
            .group("level")
            .add(IntStream.range(0, ASSETS).mapToObj(i -> type.named("thing " + i)).toList())
            .submit();
    while (!level.isDone()) {
      assets.pump(BUDGET);
    }
    return level;
  }

  /** Each pump has one reload to do. */
  private static double busyPumpMicros(Assets assets, LoadGroup level) {
    List<Handle<?>> some = level.members().subList(0, 1000);
    long start = System.nanoTime();
    for (Handle<?> member : some) {
      assets.reload(member.id());
      assets.pump(BUDGET);
    }
    return (System.nanoTime() - start) / 1e3 / some.size();
  }

  /** Returns the mean processor time of 120 frames, in each of which five assets reload. */
  private static double frameMillis(Assets assets, LoadGroup level) {
    List<Handle<?>> members = level.members();
    long spent = 0;
    for (int frame = 0; frame < 120; frame++) {
      long start = THREADS.getCurrentThreadCpuTime();
      members.subList(5 * frame, 5 * frame + 5).forEach(member -> assets.reload(member.id()));
      assets.pump(BUDGET);
      spent += THREADS.getCurrentThreadCpuTime() - start;
      LockSupport.parkNanos(16_000_000);
    }
    return spent / 120e6;
  }
}
