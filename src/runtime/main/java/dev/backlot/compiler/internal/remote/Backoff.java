package dev.backlot.compiler.internal.remote;

import java.net.http.HttpHeaders;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/**
 * When to ask a busy server again: as its Retry-After says, or else after a wait that doubles.
 * Times are in milliseconds.
 */
final class Backoff {
  private static final long FIRST_WAIT = 40;

  /** So long a server may be busy without a word of how long, and so long with one. */
  private static final long LONGEST_UNANNOUNCED = 1200;

  private static final long LONGEST_ANNOUNCED = 60_000;

  private long busySince = -1;
  private long notBefore;
  private long wait = FIRST_WAIT;

  static boolean meansBusy(int status) {
    return status == 429 || (status >= 502 && status <= 504);
  }

  private static long now() {
    return System.currentTimeMillis();
  }

  /** Takes a busy answer, and returns whether the server is still worth waiting for. */
  synchronized boolean busy(HttpHeaders headers) {
    long now = now();
    busySince = busySince < 0 ? now : busySince;
    Optional<Long> announced = headers.firstValue("Retry-After").flatMap(Backoff::millis);
    if (announced.isPresent()) {
      notBefore = Math.max(notBefore, now + Math.max(wait, announced.get()));
    } else if (now >= notBefore) {
      notBefore = now + wait;
    }
    wait = Math.min(10 * FIRST_WAIT, 2 * wait);
    return notBefore - busySince
        <= (announced.isPresent() ? LONGEST_ANNOUNCED : LONGEST_UNANNOUNCED);
  }

  synchronized void answered() {
    busySince = -1;
    wait = FIRST_WAIT;
  }

  /** Returns how long no request may be sent. */
  synchronized long remaining() {
    return Math.max(0, notBefore - now());
  }

  private static Optional<Long> millis(String retryAfter) {
    try {
      return Optional.of(
          retryAfter.matches("\\d{1,9}")
              ? 1000 * Long.parseLong(retryAfter)
              : ZonedDateTime.parse(retryAfter, DateTimeFormatter.RFC_1123_DATE_TIME)
                      .toInstant()
                      .toEpochMilli()
                  - now());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
