package dev.backlot.ui.shell;

import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.control.skin.SplitPaneSkin;
import javafx.scene.layout.BorderPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import javafx.util.Subscription;

/** The window's size and the dividers between its panes, as the user last left them. */
final class WindowLayout {
  private static final Duration OPENING = Duration.seconds(1.5);
  private static final double LEAST_WIDTH = 900;
  private static final double LEAST_HEIGHT = 560;

  private final Stage stage;
  private final Settings settings;
  private final SplitPane columns;
  private final SplitPane right;
  private final SplitPane rows;
  private boolean table;

  WindowLayout(
      Stage stage,
      Settings settings,
      Node sidebar,
      Node browser,
      Node preview,
      Node details,
      Node monitor) {
    this.stage = stage;
    this.settings = settings;
    right = new SplitPane(preview, details);
    right.setOrientation(Orientation.VERTICAL);
    columns = new SplitPane(sidebar, browser, right);
    rows = new SplitPane(columns, monitor);
    rows.setOrientation(Orientation.VERTICAL);
    List.of(sidebar, details, monitor)
        .forEach(pane -> SplitPane.setResizableWithParent(pane, false));
  }

  /** The table wants more room than the grid, so each has a divider of its own. */
  void followView(ObservableValue<Boolean> tableView) {
    table = tableView.getValue();
    placeDividers();
    tableView.addListener(
        (property, before, after) -> {
          save();
          table = after;
          placeDividers();
        });
  }

  private void placeDividers() {
    List<Double> at = settings.get(Setting.DIVIDERS);
    columns.setDividerPositions(at.get(0), at.get(table ? 2 : 1));
    right.setDividerPositions(at.get(3));
    rows.setDividerPositions(at.get(4));
  }

  /**
   * Makes the scene at its saved size, or as much as fits, so that no later resize moves a divider.
   */
  Scene scene(Node top, Node bottom, List<String> stylesheets) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    boolean maximized = settings.get(Setting.MAXIMIZED);
    stage.setMaximized(maximized);
    double width = maximized ? screen.getWidth() : settings.get(Setting.WINDOW_WIDTH);
    double height = maximized ? screen.getHeight() : settings.get(Setting.WINDOW_HEIGHT);
    stage.setWidth(Math.min(width, screen.getWidth()));
    stage.setHeight(Math.min(height, screen.getHeight()));
    // JavaFX styles a subtree anew for each stylesheet that is added, and for each skin that takes
    // it in. So those come first, and the panes join the scene last.
    Scene scene = new Scene(new Group(), stage.getWidth(), stage.getHeight());
    scene.getStylesheets().addAll(stylesheets);
    List.of(right, columns, rows).forEach(pane -> pane.setSkin(new SplitPaneSkin(pane)));
    scene.setRoot(new BorderPane(rows, top, null, bottom, null));
    return scene;
  }

  /**
   * Call as the window shows. JavaFX 21 on Linux can shrink a new window to 200 pixels as its frame
   * arrives (JDK-8316423), so its size is made its least until it has stood still for a moment.
   */
  void holdWhileOpening(Runnable then) {
    Scene scene = stage.getScene();
    stage.setMinWidth(stage.getWidth());
    stage.setMinHeight(stage.getHeight());
    PauseTransition still = new PauseTransition(OPENING);
    Runnable restore =
        () -> {
          if (stage.isShowing()) {
            still.playFromStart();
            scene.getRoot().layout();
            placeDividers();
          }
        };
    Subscription resizes =
        scene.getRoot().layoutBoundsProperty().subscribe(bounds -> Platform.runLater(restore));
    still.setOnFinished(
        event -> {
          resizes.unsubscribe();
          stage.setMinWidth(Math.min(stage.getWidth(), LEAST_WIDTH));
          stage.setMinHeight(Math.min(stage.getHeight(), LEAST_HEIGHT));
          then.run();
        });
  }

  void save() {
    settings.set(Setting.MAXIMIZED, stage.isMaximized());
    if (!stage.isMaximized() && stage.getWidth() >= 1 && stage.getHeight() >= 1) {
      settings.set(Setting.WINDOW_WIDTH, (int) stage.getWidth());
      settings.set(Setting.WINDOW_HEIGHT, (int) stage.getHeight());
    }
    List<Double> stored = settings.get(Setting.DIVIDERS);
    double besideGrid = table ? stored.get(1) : at(columns, 1);
    double besideTable = table ? at(columns, 1) : stored.get(2);
    settings.set(
        Setting.DIVIDERS,
        List.of(at(columns, 0), besideGrid, besideTable, at(right, 0), at(rows, 0)));
  }

  private static double at(SplitPane pane, int divider) {
    return Math.max(0, Math.min(1000, Math.round(pane.getDividerPositions()[divider] * 1000)))
        / 1000.0;
  }
}
