package dev.backlot.ui.shell;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/** Pumps once a pulse while there is work, and sleeps until it is woken when there is none. */
final class FxPump extends AnimationTimer {
  private static final Duration BUDGET = Duration.ofMillis(4);

  private final Predicate<Duration> pump;
  private final AtomicBoolean due = new AtomicBoolean();
  private final AtomicBoolean awake = new AtomicBoolean();
  private boolean closed;

  /** Takes what pumps for a time and says whether there is more to do. */
  FxPump(Predicate<Duration> pump) {
    this.pump = pump;
  }

  /** May be called on any thread. */
  void wake() {
    due.set(true);
    if (!awake.getAndSet(true)) {
      Platform.runLater(
          () -> {
            start();
            handle(0);
          });
    }
  }

  /**
   * Pumps without waiting for the next pulse, for what the user is waiting to see. On any thread.
   */
  void hurry() {
    Platform.runLater(() -> handle(0));
  }

  @Override
  public void handle(long now) {
    if (closed) {
      stop();
    } else if (due.getAndSet(false)) {
      if (pump.test(BUDGET)) {
        due.set(true);
      }
    } else {
      stop();
      awake.set(false);
      // A wake between the two flags saw this as awake, and posted nothing.
      if (due.get()) {
        wake();
      }
    }
  }

  void close() {
    closed = true;
    stop();
  }
}
