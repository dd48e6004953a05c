package dev.backlot.ui.shell;

import java.util.List;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.stage.Window;
import javafx.util.Duration;

/**
 * Does ahead of time, each in a turn of its own, the slow first steps of things that would
 * otherwise come all at once and be felt as a stutter.
 */
final class Rehearsal {
  private static final Duration BETWEEN_STEPS = Duration.millis(100);

  private Rehearsal() {}

  /** Runs a step once the next frame has been handed over for painting. */
  static void afterNextFrame(Scene scene, Runnable step) {
    scene.addPostLayoutPulseListener(
        new Runnable() {
          @Override
          public void run() {
            scene.removePostLayoutPulseListener(this);
            Platform.runLater(step);
          }
        });
    Platform.requestNextPulse();
  }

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
