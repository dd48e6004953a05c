package dev.backlot.ui.shell;

import dev.backlot.startup.HeadStart;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import javafx.util.Subscription;

/** The window's size and the dividers between its panes, as the user last left them. */
final class WindowLayout {
  private static final Duration OPENING = Duration.seconds(1.5);
  private static final double LEAST_WIDTH = 900;
  private static final double LEAST_HEIGHT = 560;

  private static final double TALL_ENOUGH_FOR_MONITOR = 800;
  private static final double WIDE = 1700;
  private static final double ABOVE_A_GAME = 0.55;
  private static final double FIRST_DETAILS_HEIGHT = 190;

  /** Of the menu bar, the top bar and the status bar together. */
  private static final double BARS_HEIGHT = 92;

  private final Stage stage;
  private final MonitorPane monitor;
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
      MonitorPane monitor) {
    this.stage = stage;
    this.monitor = monitor;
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
    double width = columns.getScene().getWidth() * (1 - at.get(table ? 2 : 1));
    right.setDividerPositions(
        isWide() ? Math.max(0.5, 1 - settings.get(Setting.DETAILS_WIDTH) / width) : at.get(3));
    placeMonitor();
  }

  private void placeMonitor() {
    boolean open = monitor.openProperty().get();
    monitor
        .maxHeightProperty()
        .bind(monitor.minHeightProperty().map(folded -> open ? Double.MAX_VALUE : folded));
    double lowest = monitor.attachedProperty().getValue() ? ABOVE_A_GAME : 0.9;
    rows.setDividerPositions(open ? Math.min(lowest, settings.get(Setting.DIVIDERS).get(4)) : 1);
  }

  private boolean isWide() {
    return right.getOrientation() == Orientation.HORIZONTAL;
  }

  /** Fits the panes to the window's size, where the user has not yet placed them. */
  private void begin(Scene scene) {
    String stored = settings.get(Setting.MONITOR);
    monitor
        .openProperty()
        .set(
            stored.isEmpty()
                ? scene.getHeight() >= TALL_ENOUGH_FOR_MONITOR
                : stored.equals("open"));
    right.setOrientation(scene.getWidth() >= WIDE ? Orientation.HORIZONTAL : Orientation.VERTICAL);
    List<Double> usual = Setting.DIVIDERS.fallback();
    if (settings.get(Setting.DIVIDERS).equals(usual)) {
      double room = scene.getHeight() - BARS_HEIGHT;
      double above =
          monitor.openProperty().get() ? room * usual.get(4) : room - monitor.getMinHeight();
      double details = Math.max(0.5, 1 - FIRST_DETAILS_HEIGHT / Math.max(1, above));
      settings.set(
          Setting.DIVIDERS,
          isWide()
              ? List.of(0.11, 0.4, 0.5, details, usual.get(4))
              : List.of(0.15, usual.get(1), usual.get(2), details, usual.get(4)));
    }
    placeDividers();
    monitor
        .openProperty()
        .addListener(
            (property, before, open) -> {
              settings.set(Setting.MONITOR, open ? "open" : "folded");
              if (!open) {
                save(true);
              }
              placeMonitor();
            });
    monitor.attachedProperty().subscribe(this::placeMonitor);
    scene
        .widthProperty()
        .addListener(
            (property, before, width) -> {
              if (width.doubleValue() >= WIDE != isWide()) {
                right.setOrientation(isWide() ? Orientation.VERTICAL : Orientation.HORIZONTAL);
                Platform.runLater(this::placeDividers);
              }
            });
  }

  /**
   * Makes the scene at its saved size, or as much as fits, so that no later resize moves a divider.
   */
  Scene scene(Node top, Node bottom, Node cover, Node notes, List<String> stylesheets) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    boolean maximized =
        settings.get(Setting.MAXIMIZED)
            || (settings.get(Setting.WINDOW_WIDTH) >= screen.getWidth()
                && settings.get(Setting.WINDOW_HEIGHT) >= screen.getHeight());
    stage.setMaximized(maximized);
    double width = maximized ? screen.getWidth() : settings.get(Setting.WINDOW_WIDTH);
    double height = maximized ? screen.getHeight() : settings.get(Setting.WINDOW_HEIGHT);
    stage.setWidth(Math.min(width, screen.getWidth()));
    stage.setHeight(Math.min(height, screen.getHeight()));
    BorderPane panes = new BorderPane(rows, top, null, bottom, null);
    panes.visibleProperty().bind(cover.visibleProperty().not());
    Scene scene =
        HeadStart.scene(
            new StackPane(panes, cover, notes),
            stage.getWidth(),
            stage.getHeight(),
            stylesheets,
            List.of(right, columns, rows));
    begin(scene);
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
    save(monitor.openProperty().get() && !monitor.attachedProperty().getValue());
  }

  private void save(boolean monitorOpen) {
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
        List.of(
            at(columns, 0),
            besideGrid,
            besideTable,
            isWide() ? stored.get(3) : at(right, 0),
            monitorOpen ? at(rows, 0) : stored.get(4)));
    if (isWide()) {
      settings.set(Setting.DETAILS_WIDTH, (int) Math.round(right.getWidth() * (1 - at(right, 0))));
    }
  }

  private static double at(SplitPane pane, int divider) {
    return Math.max(0, Math.min(1000, Math.round(pane.getDividerPositions()[divider] * 1000)))
        / 1000.0;
  }
}
