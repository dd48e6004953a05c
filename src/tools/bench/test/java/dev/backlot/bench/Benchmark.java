package dev.backlot.bench;

import java.util.List;

/** One set of measurements. To add one, name it in {@link Bench}. */
interface Benchmark {
  void measure(Report report, Inputs inputs) throws Exception;

  /** Returns options for the Java that runs it. */
  default List<String> javaOptions() {
    return List.of();
  }
}
