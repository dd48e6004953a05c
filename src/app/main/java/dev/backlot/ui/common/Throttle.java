package dev.backlot.ui.common;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.util.Duration;

/** Runs a refresh at once, and then no more than a dozen times a second however often asked. */
public final class Throttle implements Runnable {
  private final PauseTransition rest;
  private final Runnable refresh;
  private boolean resting;
  private boolean due;

  public Throttle(Runnable refresh) {
    this(refresh, Duration.millis(80));
  }

  /** Makes one with another rest between two refreshes. */
  public Throttle(Runnable refresh, Duration between) {
    rest = new PauseTransition(between);
    this.refresh = refresh;
    // Outside the pulse, so that refreshes and layout do not add up to one long hold.
    rest.setOnFinished(event -> Platform.runLater(this::wake));
  }

  private void wake() {
    resting = false;
    if (due) {
      run();
    }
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
