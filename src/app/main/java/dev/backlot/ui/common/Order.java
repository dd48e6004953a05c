package dev.backlot.ui.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A way to sort rows. It may be applied on any thread. */
public interface Order<R> {
  List<R> sorted(List<R> rows);

  static <R> Order<R> by(Comparator<R> comparator) {
    return rows -> rows.stream().sorted(comparator).toList();
  }

  /** Sorts by a key that is read once for each row, and so may be changing meanwhile. */
  static <R, K extends Comparable<K>> Order<R> byKey(Function<R, K> key) {
    return rows ->
        rows.stream()
            .map(row -> Map.entry(key.apply(row), row))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList();
  }

  default Order<R> reversed() {
    return rows -> {
      List<R> reversed = new ArrayList<>(sorted(rows));
      Collections.reverse(reversed);
      return reversed;
    };
  }
}
