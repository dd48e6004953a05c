package dev.backlot.ui.shell;

import dev.backlot.workspace.Setting;
import dev.backlot.workspace.Settings;
import java.util.List;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** The window's size and the dividers between its panes, as the user last left them. */
final class Layout {
  private static final double LEAST_WIDTH = 900;
  private static final double LEAST_HEIGHT = 560;

  private final Stage stage;
  private final Settings settings;
  private final SplitPane columns;
  private final SplitPane right;
  private final SplitPane rows;

  Layout(Stage stage, Settings settings, Node sidebar, Node browser, Node preview, Node details, Node monitor) {
    this.stage = stage;
    this.settings = settings;
    right = new SplitPane(preview, details);
    right.setOrientation(Orientation.VERTICAL);
    columns = new SplitPane(sidebar, browser, right);
    rows = new SplitPane(columns, monitor);
    rows.setOrientation(Orientation.VERTICAL);
    List.of(sidebar, details, monitor).forEach(pane -> SplitPane.setResizableWithParent(pane, false));
    List<Double> at = settings.get(Setting.DIVIDERS);
    columns.setDividerPositions(at.get(0), at.get(1));
    right.setDividerPositions(at.get(2));
    rows.setDividerPositions(at.get(3));

    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    stage.setWidth(Math.min(screen.getWidth(), settings.get(Setting.WINDOW_WIDTH)));
    stage.setHeight(Math.min(screen.getHeight(), settings.get(Setting.WINDOW_HEIGHT)));
    stage.setMinWidth(Math.min(screen.getWidth(), LEAST_WIDTH));
    stage.setMinHeight(Math.min(screen.getHeight(), LEAST_HEIGHT));
    stage.setX(screen.getMinX() + (screen.getWidth() - stage.getWidth()) / 2);
    stage.setY(screen.getMinY() + (screen.getHeight() - stage.getHeight()) / 2);
    stage.setMaximized(settings.get(Setting.MAXIMIZED));
  }

  Node root() {
    return rows;
  }

  void save() {
    settings.set(Setting.MAXIMIZED, stage.isMaximized());
    if (!stage.isMaximized() && stage.getWidth() >= 1 && stage.getHeight() >= 1) {
      settings.set(Setting.WINDOW_WIDTH, (int) stage.getWidth());
      settings.set(Setting.WINDOW_HEIGHT, (int) stage.getHeight());
    }
    settings.set(Setting.DIVIDERS, List.of(at(columns, 0), at(columns, 1), at(right, 0), at(rows, 0)));
  }

  private static double at(SplitPane pane, int divider) {
    return Math.max(0, Math.min(1000, Math.round(pane.getDividerPositions()[divider] * 1000))) / 1000.0;
  }
}
