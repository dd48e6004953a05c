package dev.backlot.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds how long the FX thread is held, by giving it an empty task every two milliseconds. The
 * processor time that it spends between two of those is our work with JavaFX's styling and layout
 * of it. The time on the clock adds its waits for a core, for the collector and for painting.
 */
final class Heartbeat {
  private static final double LIMIT_MILLIS = 50;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final List<Long> holds = new ArrayList<>();
  private long longestWait;
  private long mostHeap;
  private volatile boolean stopped;

  private Heartbeat() {}

  /** Reports the longest hold while the work runs, and returns the most heap in use, in MB. */
  static double during(Report report, String what, Timing.Work work) throws Exception {
    return during(report, what, LIMIT_MILLIS, work);
  }

  static double during(Report report, String what, double limitMillis, Timing.Work work)
      throws Exception {
    Heartbeat heart = listen(work);
    report.atMost("FX thread held, " + what, heart.hold(1, 0), "ms", limitMillis);
    report.figure("  longest wait for it, by the clock", heart.longestWait / 1e6, "ms");
    return heart.mostHeap / 1e6;
  }

  static Heartbeat listen(Timing.Work work) throws Exception {
    Heartbeat heart = new Heartbeat();
    Thread thread = new Thread(heart::beat);
    thread.start();
    try {
      work.run();
    } finally {
      heart.stopped = true;
      thread.join();
    }
    return heart;
  }

  /**
   * Returns the milliseconds that this share of the holds stays under, of those that last at least
   * so long.
   */
  double hold(double share, double leastMillis) {
    List<Double> sorted =
        holds.stream()
            .map(nanos -> nanos / 1e6)
            .filter(millis -> millis >= leastMillis)
            .sorted()
            .toList();
    return sorted.isEmpty() ? 0 : sorted.get((int) Math.ceil(share * sorted.size()) - 1);
  }

  private void beat() {
    long before = OpenWindow.get(threads::getCurrentThreadCpuTime);
    try {
      while (!stopped) {
        Thread.sleep(2);
        long asked = System.nanoTime();
        long now = OpenWindow.get(threads::getCurrentThreadCpuTime);
        longestWait = Math.max(longestWait, System.nanoTime() - asked);
        holds.add(now - before);
        mostHeap =
            Math.max(
                mostHeap, Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        before = now;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
