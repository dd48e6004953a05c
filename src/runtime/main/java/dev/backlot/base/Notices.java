package dev.backlot.base;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Things to tell the user that belong to no asset. Each listener hears each once. */
public final class Notices {
  private final Set<String> told = new LinkedHashSet<>();
  private final List<Consumer<String>> listeners = new ArrayList<>();

  public void add(String notice) {
    List<Consumer<String>> due;
    synchronized (this) {
      due = told.add(notice) ? List.copyOf(listeners) : List.of();
    }
    due.forEach(listener -> listener.accept(notice));
  }

  /** The listener hears the earlier notices at once. It is never called under a lock. */
  public void listen(Consumer<String> listener) {
    List<String> earlier;
    synchronized (this) {
      listeners.add(listener);
      earlier = List.copyOf(told);
    }
    earlier.forEach(listener);
  }
}
