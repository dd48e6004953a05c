package dev.backlot.bench;

import java.util.Arrays;

/** Wall-clock time, in milliseconds. */
final class Timing {
  private Timing() {}

  interface Work {
    void run() throws Exception;
  }

  static double millis(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Returns the median of several measurements, each of which does its own setting up. */
  static double median(int runs, Measurement measurement) throws Exception {
    double[] figures = new double[runs];
    for (int i = 0; i < runs; i++) {
      figures[i] = measurement.take();
    }
    return median(figures);
  }

  static double median(double[] figures) {
    double[] sorted = Arrays.stream(figures).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  interface Measurement {
    double take() throws Exception;
  }
}
