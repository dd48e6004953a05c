package dev.backlot.compiler.internal.remote;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How much longer a server may keep Backlot waiting, over all requests. An answer that comes as
 * promptly as a far and sound server's would costs nothing, and earns a little back.
 */
final class Patience {
  private static final long MOST_MILLIS = 1400;
  private static final long PROMPT_MILLIS = 120;
  private static final long REFUND_MILLIS = 20;

  /** A megabyte a second. Below that, compiling is quicker than fetching. */
  private static final long BYTES_A_MILLI = 1000;

  private final AtomicLong left = new AtomicLong(MOST_MILLIS);

  /**
   * Tells whether a request that is under way has waited too long.
   *
   * @param quietMillis since its last byte
   */
  boolean isOver(long millis, long quietMillis, long bytes) {
    return Math.max(quietMillis, millis - bytes / BYTES_A_MILLI)
        > Math.max(PROMPT_MILLIS, left.get());
  }

  /** Books a request that has ended, and returns whether any patience is left. */
  boolean spend(long millis, long bytes) {
    long late = millis - bytes / BYTES_A_MILLI;
    return left.updateAndGet(
            was -> late > PROMPT_MILLIS ? was - late : Math.min(MOST_MILLIS, was + REFUND_MILLIS))
        > 0;
  }

  void restore() {
    left.set(MOST_MILLIS);
  }
}
