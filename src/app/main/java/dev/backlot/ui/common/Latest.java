package dev.backlot.ui.common;

import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes a value off the main thread, one at a time. Of the requests that come meanwhile, only
 * the last is computed.
 */
public final class Latest<T> {
  private final Executor background;
  private final Executor main;
  private final Consumer<T> use;
  private @Nullable Supplier<T> waiting;
  private boolean running;

  public Latest(Executor background, Executor main, Consumer<T> use) {
    this.background = background;
    this.main = main;
    this.use = use;
  }

  public void request(Supplier<T> work) {
    waiting = work;
    startNext();
  }

  /** Returns whether the value last used answers the last request. */
  public boolean isIdle() {
    return !running && waiting == null;
  }

  private void startNext() {
    Supplier<T> work = waiting;
    if (running || work == null) {
      return;
    }
    waiting = null;
    running = true;
    background.execute(
        () -> {
          Runnable outcome = () -> {};
          try {
            T value = work.get();
            outcome = () -> use.accept(value);
          } finally {
            // A fault costs this request alone.
            finish(outcome);
          }
        });
  }

  private void finish(Runnable outcome) {
    main.execute(
        () -> {
          running = false;
          outcome.run();
          startNext();
        });
  }
}
