package dev.backlot.ui.common;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a list are selected, for a grid or a table. JavaFX's own models take seconds to
 * select 100,000 rows.
 */
public final class Selection<R> {
  private static final int FEW = 16;
  private static final int HASH_BITS = (1 << 17) - 1;

  private final ReadOnlyIntegerWrapper size = new ReadOnlyIntegerWrapper();
  private final List<InvalidationListener> listeners = new ArrayList<>();
  private List<R> listed = List.of();
  private BitSet chosen = new BitSet();
  private final List<Runnable> moveListeners = new ArrayList<>();

  /** What identifies the rows that are selected, and those that were until a list left them out. */
  private @Nullable Map<Object, R> wanted;

  private @Nullable Object wantedLead;
  private int lead = -1;
  private int anchor = -1;
  private int extras;

  /** How a click or a key changes the selection. */
  enum Gesture {
    ONLY,
    TOGGLE,
    EXTEND;

    static Gesture of(boolean shift, boolean shortcut) {
      return shift ? EXTEND : shortcut ? TOGGLE : ONLY;
    }
  }

  /** Calls back whenever other rows are selected, or another one leads. */
  public void onChange(InvalidationListener listener) {
    listeners.add(listener);
  }

  /** Calls back whenever the selected rows may have other places, as after a sort. */
  public void onMove(Runnable listener) {
    moveListeners.add(listener);
  }

  public ReadOnlyIntegerProperty sizeProperty() {
    return size.getReadOnlyProperty();
  }

  /** Returns the selected rows, in the order listed. */
  public List<R> rows() {
    return stream().toList();
  }

  public Stream<R> stream() {
    return chosen.stream().mapToObj(listed::get);
  }

  /** Returns the row that was chosen last, if it is selected, or else the first that is. */
  public Optional<R> lead() {
    int index = contains(lead) ? lead : chosen.nextSetBit(0);
    return index < 0 ? Optional.empty() : Optional.of(listed.get(index));
  }

  /** Keeps so many rows at the end of the list out of {@link #selectAll}. */
  public void setExtras(int count) {
    extras = count;
  }

  public void selectAll() {
    if (listed.size() == extras) {
      return;
    }
    chosen.clear();
    chosen.set(0, listed.size() - extras);
    changed();
  }

  /** Selects only this row, and returns whether it is listed. */
  public boolean select(R row) {
    int index = listed.indexOf(row);
    if (index >= 0) {
      choose(index, Gesture.ONLY);
    }
    return index >= 0;
  }

  /** Selects only these rows, the first as the lead, and returns how many of them are listed. */
  public int select(List<R> rows) {
    Set<R> set = new HashSet<>(rows);
    chosen.clear();
    for (int i = 0; i < listed.size(); i++) {
      chosen.set(i, set.contains(listed.get(i)));
    }
    lead = rows.isEmpty() ? -1 : listed.indexOf(rows.get(0));
    anchor = lead;
    changed();
    return chosen.cardinality();
  }

  public void clear() {
    chosen.clear();
    changed();
  }

  /** Selects only the row so many places on from the lead. */
  public void step(int places) {
    move(places, Gesture.ONLY);
  }

  public int leadIndex() {
    return lead;
  }

  public boolean contains(int index) {
    return index >= 0 && chosen.get(index);
  }

  void move(int places, Gesture gesture) {
    if (!listed.isEmpty()) {
      choose(
          (int) Math.max(0, Math.min(listed.size() - 1, (long) lead + (lead < 0 ? 1 : places))),
          gesture);
    }
  }

  void choose(int index, Gesture gesture) {
    if (gesture != Gesture.TOGGLE) {
      chosen.clear();
    }
    if (gesture == Gesture.EXTEND && anchor >= 0) {
      chosen.set(Math.min(anchor, index), Math.max(anchor, index) + 1);
    } else {
      chosen.flip(index);
      anchor = index;
    }
    lead = index;
    changed();
  }

  /** Moves to another list, keeping the selected rows that are in both. */
  public void relist(List<R> next) {
    wanted = null;
    relist(next, row -> row, Object::hashCode);
  }

  /**
   * Moves to another list. A selected row that it lacks is selected again by a later list that has
   * it, unless the user has chosen meanwhile.
   *
   * @param identity is equal for rows that stand for the same thing
   * @param hash gives that identity's hash code, by which most rows are passed over quickly
   */
  public void relist(List<R> next, Function<R, ?> identity, ToIntFunction<R> hash) {
    List<R> before = rows();
    if (wanted == null) {
      wanted =
          before.stream().collect(Collectors.toMap(identity, row -> row, (first, second) -> first));
      wantedLead = lead < 0 ? null : identity.apply(listed.get(lead));
    }
    Set<Object> keys = wanted.keySet();
    // The very same rows are found without reaching any other in memory.
    int[] places =
        keys.size() > FEW
            ? new int[] {-1}
            : wanted.values().stream().mapToInt(next::indexOf).toArray();
    boolean found = IntStream.of(places).allMatch(place -> place >= 0);
    Object anchored = anchor < 0 ? null : identity.apply(listed.get(anchor));
    BitSet hashes = new BitSet();
    Stream.concat(keys.stream(), Stream.of(wantedLead, anchored))
        .forEach(key -> hashes.set(Objects.hashCode(key) & HASH_BITS));
    listed = next;
    chosen = new BitSet();
    lead = -1;
    anchor = -1;
    for (int n = 0; n < (found ? places.length : next.size()); n++) {
      int i = found ? places[n] : n;
      if (!hashes.get(hash.applyAsInt(next.get(i)) & HASH_BITS)) {
        continue;
      }
      Object key = identity.apply(next.get(i));
      if (keys.contains(key)) {
        chosen.set(i);
      }
      lead = key.equals(wantedLead) ? i : lead;
      anchor = key.equals(anchored) ? i : anchor;
    }
    anchor = anchor < 0 ? lead : anchor;
    moveListeners.forEach(Runnable::run);
    if (before.size() != chosen.cardinality()
        || (!before.equals(rows()) && !new HashSet<>(before).containsAll(rows()))) {
      tell();
    }
  }

  private void changed() {
    wanted = null;
    tell();
  }

  private void tell() {
    size.set(chosen.cardinality());
    listeners.forEach(listener -> listener.invalidated(size));
  }
}
