package dev.backlot.startup;

import java.util.List;
import javafx.animation.PauseTransition;
import javafx.collections.FXCollections;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Control;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import javafx.util.Duration;

/** Loads, while the window is idle, the controls that the first group would otherwise wait for. */
public final class WarmUp {
  private static final Duration BETWEEN_STEPS = Duration.millis(100);

  private WarmUp() {}

  /** Takes a turn of the FX thread for each step. */
  public static void controls(Window window) {

    play(
        window,
        List.of(
            () -> layOut(new ProgressBar(0)),
            () -> layOut(new ListView<>(FXCollections.observableArrayList("")))));
  }

  private static void layOut(Control control) {
    Parent root = new Scene(new VBox(control), 100, 30).getRoot();
    root.applyCss();
    root.layout();
  }

  /** Stops when the window closes, because JavaFX forgets its styles then. */
  private static void play(Window window, List<Runnable> steps) {
    if (window.isShowing() && !steps.isEmpty()) {
      steps.get(0).run();
      PauseTransition pause = new PauseTransition(BETWEEN_STEPS);
      pause.setOnFinished(event -> play(window, steps.subList(1, steps.size())));
      pause.play();
    }
  }
}
