package dev.backlot.asset;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers the assets whose status changed, for listeners. With no listener it gathers nothing. */
final class Changes {
  /** Small enough that a listener's work on one batch does not overrun a pump's budget by much. */
  private static final int BATCH = 500;

  private final MainThread main;
  private final List<Consumer<? super Set<AssetId<?>>>> listeners = new CopyOnWriteArrayList<>();
  private final Queue<AssetRecord<?>> changed = new ArrayDeque<>();

  /** Told of each change at once, while a monitor in another process is attached. */
  @Nullable Consumer<AssetRecord<?>> monitor;

  Changes(MainThread main) {
    this.main = main;
  }

  Runnable listen(Consumer<? super Set<AssetId<?>>> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  boolean isHeard() {
    return !listeners.isEmpty();
  }

  void add(AssetRecord<?> entry) {
    if (entry.id.type().hidden) {
      return;
    }
    if (monitor != null) {
      monitor.accept(entry);
    }
    if (!entry.awaitingListeners && !listeners.isEmpty()) {
      entry.awaitingListeners = true;
      changed.add(entry);
      main.wake();
    }
  }

  int size() {
    return changed.size();
  }

  /** Returns how many changes it delivered. */
  int deliverBatch() {
    int count = Math.min(BATCH, changed.size());
    Set<AssetId<?>> ids = new LinkedHashSet<>();
    for (int i = 0; i < count; i++) {
      AssetRecord<?> entry = changed.remove();
      entry.awaitingListeners = false;
      ids.add(entry.id);
    }
    Set<AssetId<?>> batch = Collections.unmodifiableSet(ids);
    for (Consumer<? super Set<AssetId<?>>> listener : listeners) {
      main.guard("A listener", "a batch of changes", () -> listener.accept(batch));
    }
    return count;
  }
}
