package dev.backlot.ui.shell;

import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import javafx.animation.PauseTransition;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import javafx.util.Subscription;

/** The window's size, as the user last left it. */
record WindowSize(Stage stage, Settings settings) {
  private static final Duration OPENING = Duration.seconds(1.5);
  private static final double LEAST_WIDTH = 900;
  private static final double LEAST_HEIGHT = 560;

  /** Gives the stage its saved size, or as much as fits. */
  void restore() {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    boolean maximized =
        settings.get(Setting.MAXIMIZED)
            || (settings.get(Setting.WINDOW_WIDTH) >= screen.getWidth()
                && settings.get(Setting.WINDOW_HEIGHT) >= screen.getHeight());
    stage.setMaximized(maximized);
    stage.setWidth(
        maximized
            ? screen.getWidth()
            : Math.min(settings.get(Setting.WINDOW_WIDTH), screen.getWidth()));
    stage.setHeight(
        maximized
            ? screen.getHeight()
            : Math.min(settings.get(Setting.WINDOW_HEIGHT), screen.getHeight()));
  }

  /**
   * Call as the window shows. JavaFX 21 on Linux can shrink a new window to 200 pixels as its frame
   * arrives (JDK-8316423), so its size is made its least until it has stood still for a moment.
   */
  void holdWhileOpening(Runnable then) {
    stage.setMinWidth(stage.getWidth());
    stage.setMinHeight(stage.getHeight());
    PauseTransition still = new PauseTransition(OPENING);
    Subscription resizes =
        stage
            .getScene()
            .getRoot()
            .layoutBoundsProperty()
            .subscribe(bounds -> still.playFromStart());
    still.setOnFinished(
        event -> {
          resizes.unsubscribe();
          stage.setMinWidth(Math.min(stage.getWidth(), LEAST_WIDTH));
          stage.setMinHeight(Math.min(stage.getHeight(), LEAST_HEIGHT));
          if (stage.isShowing()) {
            then.run();
          }
        });
  }

  void save() {
    settings.set(Setting.MAXIMIZED, stage.isMaximized());
    if (!stage.isMaximized() && stage.getWidth() >= 1 && stage.getHeight() >= 1) {
      settings.set(Setting.WINDOW_WIDTH, (int) stage.getWidth());
      settings.set(Setting.WINDOW_HEIGHT, (int) stage.getHeight());
    }
  }
}
