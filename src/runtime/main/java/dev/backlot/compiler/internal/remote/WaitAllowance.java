package dev.backlot.compiler.internal.remote;

/**
 * Judges whether asking a server saves time. Waiting spends the allowance, and each job that is
 * fetched or run earns it the time that such a job takes. An answer as prompt as a near server's
 * costs nothing.
 */
final class WaitAllowance {
  /**
   * An answer may take this long even when nothing is left. A server that needs more is not used at
   * all.
   */
  static final long FAR_MILLIS = 500;

  private static final long MOST_MILLIS = 1400;
  private static final long PROMPT_MILLIS = 120;
  private static final long REFUND_MILLIS = 20;

  /** A megabyte a second. Below that, compiling is quicker than fetching. */
  private static final long BYTES_A_MILLI = 1000;

  private long left = MOST_MILLIS;
  private long chargedUntil;

  /** Returns how much longer a request has taken than its bytes explain. */
  static long late(long millis, long bytes) {
    return millis - bytes / BYTES_A_MILLI;
  }

  /** Tells whether a request that is under way has waited too long. */
  synchronized boolean isOver(long waited) {
    return waited > Math.max(FAR_MILLIS, left);
  }

  /**
   * Books a request that has ended, and returns whether anything is left. Waits that overlap count
   * once.
   */
  synchronized boolean spend(long now, long late) {
    if (late > PROMPT_MILLIS) {
      left -= Math.min(late, now - chargedUntil);
      chargedUntil = now;
    } else {
      earn(REFUND_MILLIS);
    }
    return left > 0;
  }

  synchronized void earn(long millis) {
    left = Math.min(MOST_MILLIS, left + Math.max(0, Math.min(MOST_MILLIS, millis)));
  }

  synchronized void restore() {
    left = MOST_MILLIS;
  }
}
