package dev.backlot.compiler.internal.remote;

import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Runs the HTTP client's own work on the thread that has it, and stands still meanwhile. A cold
 * Java on a busy machine takes over a second for its side of a first handshake, which is not the
 * server's fault.
 */
final class WaitingClock implements Executor {
  /** A request that waits looks far more often. A longer gap is a pause of this program's own. */
  private static final long LONGEST_STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final LongSupplier nanos;
  private int working;
  private long since;
  private long waited;

  WaitingClock(LongSupplier nanos) {
    this.nanos = nanos;
    since = nanos.getAsLong();
  }

  @Override
  public void execute(Runnable work) {
    count(1);
    try {
      work.run();
    } finally {
      count(-1);
    }
  }

  synchronized long millis() {
    count(0);
    return TimeUnit.NANOSECONDS.toMillis(waited);
  }

  private synchronized void count(int change) {
    long now = nanos.getAsLong();
    waited += working == 0 ? Math.min(now - since, LONGEST_STEP_NANOS) : 0;
    since = now;
    working += change;
  }
}
