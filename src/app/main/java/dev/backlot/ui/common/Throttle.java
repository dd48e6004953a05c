package dev.backlot.ui.common;

import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** Runs a refresh at once, and then no more than a dozen times a second however often asked. */
public final class Throttle implements Runnable {
  private final PauseTransition rest = new PauseTransition(Duration.millis(80));
  private final Runnable refresh;
  private boolean resting;
  private boolean due;

  public Throttle(Runnable refresh) {
    this.refresh = refresh;
    rest.setOnFinished(
        event -> {
          resting = false;
          if (due) {
            run();
          }
        });
  }

  @Override
  public void run() {
    due = resting;
    if (!resting) {
      resting = true;
      rest.playFromStart();
      refresh.run();
    }
  }
}
