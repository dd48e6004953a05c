package dev.backlot.demo;

import java.util.SplittableRandom;

/** Repeatable irregularity, from 0 to 1. */
final class Noise {
  private Noise() {}

  static double hash(int x, int y, int seed) {
    return new SplittableRandom(x * 7_919L + y * 15_485_863L + seed * 32_452_867_001L).nextDouble();
  }

  /** Returns smooth noise that repeats with each whole step of u or v. */
  static double tiling(double u, double v, int across, int down, int seed) {
    int x = (int) Math.floor(u * across);
    int y = (int) Math.floor(v * down);
    double s = step(0, 1, u * across - x);
    double t = step(0, 1, v * down - y);
    int left = Math.floorMod(x, across);
    int right = Math.floorMod(x + 1, across);
    int top = Math.floorMod(y, down);
    int bottom = Math.floorMod(y + 1, down);
    return (hash(left, top, seed) * (1 - s) + hash(right, top, seed) * s) * (1 - t)
        + (hash(left, bottom, seed) * (1 - s) + hash(right, bottom, seed) * s) * t;
  }

  static double clouds(double u, double v, int cells, int seed) {
    double sum = 0;
    for (int octave = 0; octave < 4; octave++) {
      sum += tiling(u, v, cells << octave, cells << octave, seed + octave) * (8 >> octave);
    }
    return sum / 15;
  }

  /** Rises smoothly from 0 to 1 as x goes from one edge to the other, in either direction. */
  static double step(double from, double to, double x) {
    double t = Math.max(0, Math.min(1, (x - from) / (to - from)));
    return t * t * (3 - 2 * t);
  }
}
