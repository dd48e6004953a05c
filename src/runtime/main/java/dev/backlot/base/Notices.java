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

  public synchronized void add(String notice) {
    if (told.add(notice)) {
      listeners.forEach(listener -> listener.accept(notice));
    }
  }

  public synchronized void listen(Consumer<String> listener) {
    listeners.add(listener);
    told.forEach(listener);
  }
}
