package dev.backlot.importer.fbx.objects;

import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.DoubleList;
import java.util.Arrays;

/** One number through time: keys, what lies between them, and what lies beyond. */
public final class Curve {
  /** What leads from a key to the next. */
  enum Span {
    HOLD,
    HOLD_NEXT,
    LINEAR,
    CUBIC
  }

  /**
   * What follows the last key, or comes before the first.
   *
   * @param kind C holds, K keeps the slope, R repeats, M mirrors, and A repeats from where it got
   *     to
   * @param times how often; negative for no end
   */
  record Beyond(char kind, double times) {
    static Beyond of(Element element) {
      return element.exists()
          ? new Beyond(
              (char) element.child("Type").number(0), element.child("Repetition").number(0))
          : new Beyond('C', 0);
    }

    boolean moves() {
      return "KRMA".indexOf(kind) >= 0 && times != 0;
    }
  }

  /** The share of its span that a tangent reaches over, unless it is weighted. */
  static final float THIRD = 1 / 3f;

  /** A jump is drawn out over so many seconds. */
  private static final double MOMENT = 1e-4;

  final double[] times;
  final float[] values;
  final Span[] spans;

  /** For the span after each key: the slope at its start and at its end, and their reaches. */
  final float[] tangents;

  private final Beyond before;
  private final Beyond after;
  private int lastFound = -1;

  Curve(double[] times, float[] values, Element element) {
    this.times = times;
    this.values = values;
    spans = new Span[times.length];
    Arrays.fill(spans, Span.LINEAR);
    tangents = new float[4 * times.length];
    before = Beyond.of(element.child("Pre-Extrapolation"));
    after = Beyond.of(element.child("Post-Extrapolation"));
  }

  /** Returns whether it never strays from a value. */
  public boolean stays(double value) {
    double slack = 1e-6 * Math.max(1, Math.abs(value));
    for (int i = 0; i < values.length; i++) {
      if (Math.abs(values[i] - value) > slack
          || (spans[i] == Span.CUBIC
              && Math.abs(tangents[4 * i]) + Math.abs(tangents[4 * i + 1]) > 1e3 * slack)) {
        return false;
      }
    }
    return true;
  }

  /** Adds the times from a start to a stop at which it turns or jumps. */
  public void addTurns(double start, double stop, DoubleList into) {
    if (stays(values[0])) {
      return;
    }
    double length = last() - times[0];
    double from = before.moves() && length > 0 ? Math.floor((start - times[0]) / length) : 0;
    double to = after.moves() && length > 0 ? Math.floor((stop - times[0]) / length) : 0;
    // Endless tiny repeats would be endless keys.
    boolean few = (to - from) * times.length < 100_000;
    for (double round = few ? Math.min(0, from) : 0;
        round <= (few ? Math.max(0, to) : 0);
        round++) {
      boolean mirrored = round % 2 != 0 && (round < 0 ? before : after).kind == 'M';
      for (int i = 0; i < times.length; i++) {
        double time =
            round == 0
                ? times[i]
                : round * length + (mirrored ? last() + times[0] - times[i] : times[i]);
        into.add(time);
        if (spans[i] == Span.HOLD_NEXT
            || (i > 0 && spans[i - 1] == Span.HOLD)
            || (from != to && (i == 0 || i == times.length - 1))) {
          into.add(time - MOMENT);
          into.add(time + MOMENT);
        }
      }
    }
  }

  double last() {
    return times[times.length - 1];
  }

  public double at(double time) {
    return time < times[0]
        ? beyond(time - times[0], before)
        : time > last() ? beyond(time - last(), after) : within(time);
  }

  private double beyond(double by, Beyond rule) {
    int end = by < 0 ? 0 : times.length - 1;
    double length = last() - times[0];
    if (!rule.moves() || length <= 0) {
      return values[end];
    } else if (rule.kind == 'K') {
      int span = by < 0 ? 0 : end - 1;
      return values[end]
          + by
              * (spans[span] == Span.CUBIC
                  ? tangents[4 * span + (by < 0 ? 0 : 1)]
                  : spans[span] == Span.LINEAR ? slope(span) : 0);
    }
    double rounds = Math.abs(by) / length;
    boolean over = rule.times > 0 && rounds >= rule.times;
    double whole = over ? rule.times - 1 : Math.floor(rounds);
    double part = over ? 1 : rounds - whole;
    boolean backwards = (by < 0) != (rule.kind == 'M' && whole % 2 == 0);
    double gained =
        rule.kind == 'A'
            ? Math.signum(by) * (whole + 1) * (values[times.length - 1] - values[0])
            : 0;
    return gained + within(times[0] + length * (backwards ? 1 - part : part));
  }

  /** Returns the slope of the straight line from a key to the next. */
  double slope(int key) {
    double length = times[key + 1] - times[key];
    return length > 0 ? (values[key + 1] - values[key]) / length : 0;
  }

  private double within(double time) {
    // It is mostly asked for one key after another. Any value is safe here, on any thread.
    int next = lastFound + 1;
    int found =
        next < times.length && times[next] == time ? next : Arrays.binarySearch(times, time);
    lastFound = Math.max(-1, found);
    int key = found >= 0 ? found : Math.max(0, -found - 2);
    if (found >= 0 || key == times.length - 1) {
      return values[key];
    }
    double length = times[key + 1] - times[key];
    double share = (time - times[key]) / length;
    return switch (spans[key]) {
      case HOLD -> values[key];
      case HOLD_NEXT -> values[key + 1];
      case LINEAR -> values[key] + share * (values[key + 1] - values[key]);
      case CUBIC -> {
        double out = tangents[4 * key + 2];
        double in = tangents[4 * key + 3];
        yield bezier(
            values[key],
            values[key] + tangents[4 * key] * out * length,
            values[key + 1] - tangents[4 * key + 1] * in * length,
            values[key + 1],
            out == THIRD && in == THIRD ? share : reaching(share, out, 1 - in));
      }
    };
  }

  private static double bezier(double a, double b, double c, double d, double t) {
    double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
  }

  /** Weighted tangents bend time too. Finds by halving where the curve has got to a share of it. */
  private static double reaching(double share, double first, double second) {
    double t = 0.5;
    for (double step = 0.25; step > 1e-7; step /= 2) {
      t += bezier(0, first, second, 1, t) < share ? step : -step;
    }
    return t;
  }
}
