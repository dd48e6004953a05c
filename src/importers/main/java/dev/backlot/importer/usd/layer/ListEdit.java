package dev.backlot.importer.usd.layer;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What one layer does to a list that weaker layers have made. */
public final class ListEdit {
  /** They apply in this order. */
  enum Kind {
    EXPLICIT,
    DELETE,
    ADD,
    PREPEND,
    APPEND,
    REORDER
  }

  final Map<Kind, List<?>> items = new EnumMap<>(Kind.class);

  /**
   * Returns the edited list.
   *
   * @param meaning turns an item as it is written into one of the list, or into none
   */
  public <T> List<T> applyTo(List<T> weaker, Function<Object, Optional<T>> meaning) {
    Set<T> list = new LinkedHashSet<>(weaker);
    for (Map.Entry<Kind, List<?>> edit : items.entrySet()) {
      Set<T> named = new LinkedHashSet<>();
      edit.getValue().forEach(item -> meaning.apply(item).ifPresent(named::add));
      switch (edit.getKey()) {
        case EXPLICIT -> list = named;
        case DELETE -> list.removeAll(named);
        case ADD -> list.addAll(named);
        case PREPEND -> {
          named.addAll(list);
          list = named;
        }
        case APPEND -> {
          list.removeAll(named);
          list.addAll(named);
        }
        case REORDER -> list = reordered(list, named);
      }
    }
    return List.copyOf(list);
  }

  /** An item that the order does not name stays behind the one before it. */
  private static <T> Set<T> reordered(Set<T> list, Set<T> order) {
    List<T> run = new ArrayList<>();
    List<T> leading = run;
    Map<T, List<T>> runs = new HashMap<>();
    for (T item : list) {
      if (order.contains(item)) {
        run = new ArrayList<>();
        runs.put(item, run);
      }
      run.add(item);
    }
    Set<T> result = new LinkedHashSet<>(leading);
    order.forEach(item -> result.addAll(runs.getOrDefault(item, List.of())));
    return result;
  }
}
