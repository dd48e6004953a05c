package dev.backlot.workspace.monitor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** Estimates how long a group will take, from how fast its progress has lately risen. */
public final class TimeLeft {
  private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final long LEAST_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Sample(long time, double progress) {}

  private final Deque<Sample> samples = new ArrayDeque<>();

  /**
   * Takes the progress at a reading of {@link System#nanoTime}. Gives no seconds until it has seen
   * a rise.
   */
  public OptionalLong seconds(long now, double progress) {
    samples.add(new Sample(now, progress));
    Sample first = samples.getFirst();
    while (now - samples.getFirst().time > WINDOW_NANOS && samples.getFirst().progress < progress) {
      first = samples.removeFirst();
    }
    if (now - first.time < LEAST_NANOS || progress <= first.progress) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(
        (long) Math.ceil((1 - progress) / (progress - first.progress) * (now - first.time) / 1e9));
  }

  /** Starts afresh, as after a pause. */
  public void reset() {
    samples.clear();
  }
}
