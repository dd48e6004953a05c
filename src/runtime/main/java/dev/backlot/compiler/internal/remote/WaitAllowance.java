package dev.backlot.compiler.internal.remote;

/**
 * How much longer a server may keep Backlot waiting, over all requests. An answer that comes as
 * promptly as a far and sound server's would costs nothing, and earns a little back.
 */
final class WaitAllowance {
  private static final long MOST_MILLIS = 1400;
  private static final long PROMPT_MILLIS = 120;
  private static final long REFUND_MILLIS = 20;

  /** A megabyte a second. Below that, compiling is quicker than fetching. */
  private static final long BYTES_A_MILLI = 1000;

  private long left = MOST_MILLIS;
  private long chargedUntil;

  /**
   * Tells whether a request that is under way has waited too long.
   *
   * @param quietMillis since its last byte
   */
  synchronized boolean isOver(long millis, long quietMillis, long bytes) {
    return Math.max(quietMillis, millis - bytes / BYTES_A_MILLI) > Math.max(PROMPT_MILLIS, left);
  }

  /**
   * Books a request that has ended, and returns whether any patience is left. Waits that overlap
   * count once.
   */
  synchronized boolean spend(long now, long millis, long bytes) {
    long late = millis - bytes / BYTES_A_MILLI;
    if (late > PROMPT_MILLIS) {
      left -= Math.min(late, now - chargedUntil);
      chargedUntil = now;
    } else {
      left = Math.min(MOST_MILLIS, left + REFUND_MILLIS);
    }
    return left > 0;
  }

  synchronized void restore() {
    left = MOST_MILLIS;
  }
}
