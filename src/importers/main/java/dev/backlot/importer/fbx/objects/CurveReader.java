package dev.backlot.importer.fbx.objects;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.source.Faults;
import java.nio.BufferUnderflowException;
import java.nio.DoubleBuffer;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** Reads a curve's keys, as each version lists them, and works out the tangents that they omit. */
final class CurveReader {
  private static final int CONSTANT = 0x2;
  private static final int CUBIC = 0x8;
  private static final int NEXT = 0x100;
  private static final int TENSION = 0x200;
  private static final int USER = 0x400;
  private static final int FLAT_IF_LEVEL = 0x1000;
  private static final int TIME_INDEPENDENT = 0x2000;
  private static final int NO_OVERSHOOT = 0x4000;
  private static final int WEIGHTED_OUT = 0x1000000;
  private static final int WEIGHTED_IN = 0x2000000;

  private final Curve curve;
  private final int[] flags;

  /**
   * Three for each key: two slopes; or for automatic ones, biases; or tension, continuity, bias.
   */
  private final float[] data;

  private CurveReader(Curve curve) {
    this.curve = curve;
    flags = new int[curve.times.length];
    data = new float[3 * flags.length];
  }

  /** Version 7 has arrays, and runs of keys that share their attributes. */
  static Optional<Curve> ofObject(Element element, double[] times, FbxFile file)
      throws CompileException {
    float[] values = element.child("KeyValueFloat").floats();
    int[] kinds = element.child("KeyAttrFlags").ints();
    int[] runs = element.child("KeyAttrRefCount").ints();
    double[] words = element.child("KeyAttrDataFloat").doubles();
    if (values.length != times.length
        || runs.length != kinds.length
        || words.length < 4 * kinds.length) {
      throw damaged();
    }

    IntUnaryOperator bits =
        i ->
            file.writesFloatsAsIntegers()
                ? (int) (long) words[i]
                : Float.floatToRawIntBits((float) words[i]);
    CurveReader reader = new CurveReader(new Curve(times, values, element));
    for (int run = 0, key = 0; run < runs.length; run++) {
      int weights = bits.applyAsInt(4 * run + 2);
      for (int left = runs[run]; left > 0 && key < times.length; left--, key++) {
        for (int i = 0; i < 3; i++) {
          reader.data[3 * key + i] = Float.intBitsToFloat(bits.applyAsInt(4 * run + i));
        }
        reader.set(key, kinds[run], (weights & 0xFFFF) / 9999.0, (weights >>> 16) / 9999.0);
      }
    }
    return reader.finish();
  }

  /** Version 6 has one list, in which letters say what follows each time and value. */
  static Optional<Curve> ofChannel(Element channel, FbxFile file) throws CompileException {
    DoubleBuffer in = DoubleBuffer.wrap(channel.child("Key").doubles());
    int count = (int) channel.child("KeyCount").number(0);
    if (count < 0 || count > in.limit() / 3) {
      throw damaged();
    }
    CurveReader reader = new CurveReader(new Curve(new double[count], new float[count], channel));
    try {
      for (int key = 0; key < count; key++) {
        reader.curve.times[key] = in.get() / file.ticksASecond;
        reader.curve.values[key] = (float) in.get();
        switch ((char) in.get()) {
          case 'L' -> reader.set(key, 0, 0, 0);
          case 'C' ->
              reader.set(
                  key,
                  channel.child("KeyVer").number(0) > 4003 && in.get() == 'n'
                      ? CONSTANT | NEXT
                      : CONSTANT,
                  0,
                  0);
          case 'U' -> reader.readCubic(key, in);
          default -> throw damaged();
        }
      }
    } catch (BufferUnderflowException e) {
      throw damaged();
    }
    return reader.finish();
  }

  private void readCubic(int key, DoubleBuffer in) {
    char slopes = (char) in.get();
    for (int i = 0; i < (slopes == 'a' ? 0 : slopes == 't' ? 3 : 2); i++) {
      data[3 * key + i] = (float) in.get();
    }
    int kind =
        switch (slopes) {
          case 's', 'b' -> USER;
          case 't' -> TENSION;
          default -> TIME_INDEPENDENT | NO_OVERSHOOT;
        };
    char weights = slopes == 't' ? 'n' : (char) in.get();
    boolean out = weights == 'a' || weights == 'r';
    boolean into = weights == 'a' || weights == 'l';
    set(
        key,
        CUBIC | kind | (out ? WEIGHTED_OUT : 0) | (into ? WEIGHTED_IN : 0),
        out ? in.get() : 0,
        into ? in.get() : 0);
  }

  private static CompileException damaged() {
    return Faults.damaged("An animation curve is damaged.");
  }

  private void set(int key, int kind, double out, double in) {
    flags[key] = kind;
    curve.spans[key] =
        (kind & CONSTANT) != 0
            ? (kind & NEXT) != 0 ? Curve.Span.HOLD_NEXT : Curve.Span.HOLD
            : (kind & CUBIC) != 0 ? Curve.Span.CUBIC : Curve.Span.LINEAR;
    curve.tangents[4 * key + 2] = (kind & WEIGHTED_OUT) != 0 ? (float) out : Curve.THIRD;
    curve.tangents[4 * key + 3] = (kind & WEIGHTED_IN) != 0 ? (float) in : Curve.THIRD;
  }

  private Optional<Curve> finish() throws CompileException {
    for (int key = 0; key < flags.length; key++) {
      if (!Double.isFinite(curve.times[key])
          || !Float.isFinite(curve.values[key])
          || (key > 0 && curve.times[key] < curve.times[key - 1])) {
        throw damaged();
      }
    }
    for (int key = 0; key < flags.length - 1; key++) {
      if (curve.spans[key] == Curve.Span.CUBIC) {
        curve.tangents[4 * key] = (float) slope(key, data[3 * key], 1);
        curve.tangents[4 * key + 1] =
            (float) slope(key + 1, (flags[key] & TENSION) != 0 ? 0 : data[3 * key + 1], -1);
      }
    }
    return flags.length == 0 ? Optional.empty() : Optional.of(curve);
  }

  /** Returns a key's slope after it, for a side of 1, or before it, for -1. */
  private double slope(int key, double stated, int side) {
    int kind = flags[key];
    if ((kind & CUBIC) == 0 || (kind & (USER | TENSION)) == USER) {
      return Double.isFinite(stated) ? stated : 0;
    }
    int previous = Math.max(0, key - 1);
    int next = Math.min(key + 1, flags.length - 1);
    double before = curve.slope(previous);
    double after = curve.slope(next - 1);
    double[] times = curve.times;
    double length = times[next] - times[previous];
    double lead = length > 0 ? (times[key] - times[previous]) / length : 0.5;
    if ((kind & TENSION) != 0) {
      double continuity = side * data[3 * key + 1];
      double bias = data[3 * key + 2];
      // The two sides weigh the same, however far away their keys are.
      double share = key == previous ? 0 : key == next ? 1 : 0.5;
      return (1 - data[3 * key])
          * ((1 + continuity) * (1 + bias) * before * share
              + (1 - continuity) * (1 - bias) * after * (1 - share));
    } else if ((kind & FLAT_IF_LEVEL) != 0 && before * after == 0) {
      return 0;
    }
    double slope =
        (kind & TIME_INDEPENDENT) != 0
            ? before * lead + after * (1 - lead)
            : biased(before, after, side * stated / 100);
    if ((kind & NO_OVERSHOOT) == 0) {
      return slope;
    }
    double sign = Math.signum(slope);
    double steepest =
        Math.min(
            sign * before / curve.tangents[4 * previous + 3],
            sign * after / curve.tangents[4 * key + 2]);
    return key != previous && key != next && steepest > 0
        ? sign * Math.min(sign * slope, steepest)
        : 0;
  }

  /** MotionBuilder leans a slope towards one side's, and past a bias of 5 pushes it on as well. */
  private static double biased(double before, double after, double bias) {
    double lean = (bias > 0 ? after - before : before - after) / 2;
    double excess = Math.max(0, Math.abs(bias) - 5);
    return (before + after) / 2
        + Math.abs(bias) * lean
        + 40 * excess * excess * Math.signum(Math.abs(lean) > 1e-5 ? lean : bias);
  }
}
