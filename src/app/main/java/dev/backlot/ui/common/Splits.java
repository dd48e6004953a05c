package dev.backlot.ui.common;

import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.skin.SplitPaneSkin;
import javafx.scene.input.MouseEvent;

/**
 * Makes the window's split panes. Each keeps its shares as the window resizes, and remembers where
 * the user has dragged its dividers.
 */
public record Splits(Settings settings) {
  public SplitPane across(String name, List<Double> usual, Node... panes) {
    return split(name, Orientation.HORIZONTAL, usual, panes);
  }

  public SplitPane down(String name, List<Double> usual, Node... panes) {
    return split(name, Orientation.VERTICAL, usual, panes);
  }

  private SplitPane split(String name, Orientation way, List<Double> usual, Node... panes) {
    SplitPane split = new SplitPane(panes);
    split.setOrientation(way);
    split.setMinSize(0, 0);
    // JavaFX styles a subtree anew for each skin that takes it in, so this comes before the scene.
    split.setSkin(new SplitPaneSkin(split));
    Runnable place =
        () ->
            split.setDividerPositions(
                settings.get(Setting.PANES).getOrDefault(name, usual).stream()
                    .limit(usual.size())
                    .mapToDouble(Double::doubleValue)
                    .toArray());
    place.run();
    Widgets.onChange(() -> Platform.runLater(place), split.layoutBoundsProperty());
    split.addEventFilter(
        MouseEvent.MOUSE_RELEASED,
        event -> {
          if (Stream.iterate((Node) event.getTarget(), Objects::nonNull, Node::getParent)
              .anyMatch(
                  node ->
                      split.equals(node.getParent())
                          && node.getStyleClass().contains("split-pane-divider"))) {
            List<Double> now = DoubleStream.of(split.getDividerPositions()).boxed().toList();
            settings.update(
                Setting.PANES,
                before -> {
                  Map<String, List<Double>> all = new TreeMap<>(before);
                  all.put(name, now);
                  return all;
                });
          }
        });
    return split;
  }
}
