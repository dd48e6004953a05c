package dev.backlot.compiler.internal.remote;

import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Runs the HTTP client's own work on the thread that has it, and stands still meanwhile. A cold
 * Java on a busy machine takes over a second for its side of a first handshake, which is not the
 * server's fault.
 */
final class WaitingClock implements Executor {
  private int working;
  private long since = System.nanoTime();
  private long waited;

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
    long now = System.nanoTime();
    waited += working == 0 ? now - since : 0;
    since = now;
    working += change;
  }
}
