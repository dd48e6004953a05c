package dev.backlot.bench;

/** One set of measurements. To add one, name it in {@link Bench}. */
interface Benchmark {
  void measure(Report report, Inputs inputs) throws Exception;
}
