package dev.backlot.ui.common;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;

/**
 * Which rows of a list are selected, for a grid or a table. JavaFX's own models take seconds to
 * select 100,000 rows.
 */
public final class Selection<R> {
  private final ReadOnlyIntegerWrapper size = new ReadOnlyIntegerWrapper();
  private final List<InvalidationListener> listeners = new ArrayList<>();
  private List<R> listed = List.of();
  private BitSet chosen = new BitSet();
  private int lead = -1;
  private int anchor = -1;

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

  public void selectAll() {
    chosen.set(0, listed.size());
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
    int before = chosen.cardinality();
    BitSet kept = new BitSet();
    if (before == 1) {
      int index = next.indexOf(listed.get(chosen.nextSetBit(0)));
      kept.set(Math.max(0, index), index >= 0);
    } else if (before > 1) {
      Set<R> selected = new HashSet<>(rows());
      for (int i = 0; i < next.size(); i++) {
        kept.set(i, selected.contains(next.get(i)));
      }
    }
    lead = lead < 0 ? -1 : next.indexOf(listed.get(lead));
    anchor = anchor < 0 ? -1 : next.indexOf(listed.get(anchor));
    listed = next;
    chosen = kept;
    if (kept.cardinality() != before) {
      changed();
    }
  }

  private void changed() {
    size.set(chosen.cardinality());
    listeners.forEach(listener -> listener.invalidated(size));
  }
}
