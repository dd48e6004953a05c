package dev.backlot.importer.scene;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Turns any movement into few keys, between which it can be followed in straight lines. */
public final class Baking {
  /** The parts of ten numbers that are a translation, a rotation and a scale. */
  public static final List<ValueRange> TRANSFORM =
      List.of(new ValueRange(0, 3, false), new ValueRange(3, 4, true), new ValueRange(7, 3, false));

  /** Nothing is sampled more closely than this, in seconds. */
  private static final double FINEST = 1 / 480.0;

  /** What has so many keys, as close as frames, has been baked, and holds nothing between them. */
  private static final int BAKED_KEYS = 200;

  private static final double FRAME = 1 / 23.0;

  /** The most keys that one straight line replaces, which keeps the time linear. */
  private static final int LONGEST_RUN = 256;

  /** A part's allowed error: as a share of how far it ranges, or of a quaternion's length. */
  private static final double TOLERANCE = 5e-4;

  /** The cosine of half the widest turn over which a normalized line stays by the arc. */
  private static final double WIDEST_TURN = 0.985;

  /** Some of the sampled numbers, which become one channel. */
  public record ValueRange(int first, int width, boolean rotation) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sample(double time, double[] values) {}

  /** One part's keys. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Keys(float[] times, float[] values) {}

  private final DoubleFunction<double[]> source;
  private final List<ValueRange> parts;
  private final double start;
  private final double[] tolerances;
  private final List<Sample> samples = new ArrayList<>();

  /** Takes the times at which the movement may turn, in seconds, from its start to its end. */
  public Baking(double[] times, List<ValueRange> parts, DoubleFunction<double[]> source) {
    this.source = source;
    this.parts = parts;
    start = times[0];
    List<Sample> turns = Arrays.stream(times).mapToObj(this::sample).toList();
    tolerances =
        parts.stream()
            .mapToDouble(part -> TOLERANCE * (part.rotation ? 1 : range(turns, part)))
            .toArray();
    samples.add(turns.get(0));
    for (int i = 1; i < turns.size(); i++) {
      refine(turns.get(i - 1), turns.get(i), turns.size() > BAKED_KEYS ? FRAME : FINEST, 12);
    }
  }

  private Sample sample(double time) {
    return new Sample(time, source.apply(time));
  }

  /** A part that hardly moves gets the slack of a float's rounding. */
  private static double range(List<Sample> all, ValueRange part) {
    double range = 1e-3;
    for (Sample sample : all) {
      for (int i = part.first; i < part.first + part.width; i++) {
        range =
            Math.max(
                range,
                Math.max(
                    Math.abs(sample.values[i] - all.get(0).values[i]),
                    2e-3 * Math.abs(sample.values[i])));
      }
    }
    return range;
  }

  /**
   * Tests two irrational points, as the middle of an S-curve, or of whole turns, lies on the line.
   */
  private void refine(Sample from, Sample to, double finest, int depth) {
    double length = to.time - from.time;
    if (length > finest
        && depth > 0
        && DoubleStream.of(1 - Math.sqrt(0.5), Math.sqrt(0.45))
            .mapToObj(share -> sample(from.time + share * length))
            .anyMatch(
                probe ->
                    IntStream.range(0, parts.size())
                        .anyMatch(part -> error(from, to, probe, part) > 1))) {
      Sample middle = sample(from.time + length / 2);
      refine(from, middle, finest, depth - 1);
      refine(middle, to, finest, depth - 1);
    } else {
      samples.add(to);
    }
  }

  private static double dot(Sample a, Sample b, ValueRange part) {
    double sum = 0;
    for (int i = part.first; i < part.first + part.width; i++) {
      sum += a.values[i] * b.values[i];
    }
    return sum;
  }

  /** Returns how far a sample is from the line between two others, in tolerances. */
  private double error(Sample from, Sample to, Sample probe, int index) {
    ValueRange part = parts.get(index);
    double share = (probe.time - from.time) / (to.time - from.time);
    double first = 1 - share;
    double second = share;
    if (part.rotation) {
      double cosine = dot(from, to, part);
      if (Math.abs(cosine) < WIDEST_TURN) {
        return Double.POSITIVE_INFINITY;
      }
      double length =
          Math.copySign(
              Math.sqrt(1 - 2 * first * share * (1 - Math.abs(cosine))), dot(from, probe, part));
      first /= length;
      second *= Math.signum(cosine) / length;
    }
    double worst = 0;
    for (int i = part.first; i < part.first + part.width; i++) {
      worst =
          Math.max(
              worst, Math.abs(first * from.values[i] + second * to.values[i] - probe.values[i]));
    }
    return worst / tolerances[index];
  }

  /** Returns a part's keys; none if it keeps the values that it has at rest. */
  public Optional<Keys> keys(int index, double[] rest) {
    Sample before = new Sample(start - 1, rest);
    Sample after = new Sample(samples.get(samples.size() - 1).time + 1, rest);
    if (samples.stream().allMatch(sample -> error(before, after, sample, index) < 0.1)) {
      return Optional.empty();
    }
    List<Sample> kept = new ArrayList<>(List.of(samples.get(0)));
    for (int from = 0; from < samples.size() - 1; from += LONGEST_RUN) {
      thin(from, Math.min(from + LONGEST_RUN, samples.size() - 1), index, kept);
    }
    ValueRange part = parts.get(index);
    Keys keys = new Keys(new float[kept.size()], new float[kept.size() * part.width]);
    double sign = 1;
    for (int key = 0; key < kept.size(); key++) {
      sign *= part.rotation && key > 0 && dot(kept.get(key - 1), kept.get(key), part) < 0 ? -1 : 1;
      keys.times[key] = (float) (kept.get(key).time - start);
      for (int i = 0; i < part.width; i++) {
        keys.values[key * part.width + i] = (float) (sign * kept.get(key).values[part.first + i]);
      }
    }
    return Optional.of(keys);
  }

  /** Keeps a run's last sample if a line will do for it, and else tries each half. */
  private void thin(int from, int to, int index, List<Sample> kept) {
    for (int i = from + 1; i < to; i++) {
      if (error(samples.get(from), samples.get(to), samples.get(i), index) > 1) {
        thin(from, (from + to) >>> 1, index, kept);
        thin((from + to) >>> 1, to, index, kept);
        return;
      }
    }
    kept.add(samples.get(to));
  }
}
