package dev.backlot.workspace.loading;

import dev.backlot.base.Threads;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells listeners, on the main thread, that something changed: once, however often it did. */
public final class Signal {
  private final Executor main;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean raised = new AtomicBoolean();

  public Signal(Executor main) {
    this.main = main;
  }

  /** The listener is also called by the next pump, so it cannot miss what came before it. */
  public void listen(Runnable listener) {
    listeners.add(listener);
    raise();
  }

  /** May be called on any thread. */
  public void raise() {
    if (!raised.getAndSet(true)) {
      main.execute(
          () -> {
            raised.set(false);
            listeners.forEach(Threads::guarded);
          });
    }
  }
}
