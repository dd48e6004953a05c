package dev.backlot.takeout.fit;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * The versions of one thing in a file, from the finest down, and which of them is chosen. Each is
 * made and drawn when it is first asked for.
 */
abstract class Ladder {
  private final Map<Integer, Double> errors = new HashMap<>();
  int step;

  abstract int steps();

  /** Returns about how much of the file a version takes. */
  abstract long bytes(int at) throws IOException;

  /** Draws a version, with all else as in the source. */
  abstract double measure(int at) throws IOException;

  /** The finest has none. */
  final double error(int at) throws IOException {
    Double known = at == 0 ? Double.valueOf(0) : errors.get(at);
    if (known == null) {
      known = measure(at);
      errors.put(at, known);
    }
    return known;
  }
}
