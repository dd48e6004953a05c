package dev.backlot.ui.shell;

import java.util.List;
import javafx.animation.PauseTransition;
import javafx.stage.Window;
import javafx.util.Duration;

/**
 * Does ahead of time, each in a turn of its own, the slow first steps of things that would
 * otherwise come all at once and be felt as a stutter.
 */
final class Rehearsal {
  private static final Duration BETWEEN_STEPS = Duration.millis(100);

  private Rehearsal() {}

  /** Stops when the window closes, because JavaFX forgets its styles then. */
  static void play(Window window, List<Runnable> steps) {
    if (window.isShowing() && !steps.isEmpty()) {
      steps.get(0).run();
      PauseTransition pause = new PauseTransition(BETWEEN_STEPS);
      pause.setOnFinished(event -> play(window, steps.subList(1, steps.size())));
      pause.play();
    }
  }
}
