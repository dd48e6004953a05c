package dev.backlot.importer.usd.layer;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The kinds of value that are particular to USD. */
public final class Values {
  /** {@code None}, which hides weaker values. It also stands for a type that is not read. */
  public static final Object BLOCKED = new Object();

  private Values() {}

  /** Returns those items of a list that are of one type; none if the value is no list. */
  public static <T> List<T> listOf(@Nullable Object value, Class<T> type) {
    return value instanceof List<?> list
        ? list.stream().filter(type::isInstance).map(type::cast).toList()
        : List.of();
  }

  /** Turns a time into {@code time * scale + offset}. */
  public record TimeOffset(double offset, double scale) {
    public static final TimeOffset NONE = new TimeOffset(0, 1);

    /** Returns the offset that applies another first, and then this. */
    public TimeOffset after(TimeOffset inner) {
      return inner.equals(NONE) ? this : new TimeOffset(apply(inner.offset), scale * inner.scale);
    }

    public double apply(double time) {
      return time * scale + offset;
    }

    public double undo(double time) {
      return (time - offset) / scale;
    }

    /** One that cannot be undone counts as none, as in OpenUSD. */
    static TimeOffset of(double offset, double scale) {
      return Double.isFinite(offset + scale) && scale != 0 ? new TimeOffset(offset, scale) : NONE;
    }
  }

  /**
   * A reference, a payload or a sublayer.
   *
   * @param asset empty for the layers that it is written in
   * @param prim empty for the asset's default prim
   */
  public record Reference(String asset, String prim, TimeOffset time) {}

  /** An attribute's values over time, in rising order. */
  public static final class Samples {
    private final Numbers times;
    private final List<Object> values;

    Samples(Numbers times, List<Object> values) {
      this.times = times;
      this.values = values;
    }

    public int size() {
      return values.size();
    }

    public double time(int index) {
      return times.get(index);
    }

    public Object value(int index) {
      return Objects.requireNonNull(Spec.unpacked(values.get(index)));
    }

    /** Returns the last sample that is not after a time, or else the first. */
    public int before(double time) {
      int low = 0;
      for (int high = size() - 1; low < high; ) {
        int middle = (low + high + 1) >>> 1;
        if (time(middle) <= time) {
          low = middle;
        } else {
          high = middle - 1;
        }
      }
      return low;
    }
  }
}
