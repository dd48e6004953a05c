package dev.backlot.ui.common;

import dev.backlot.catalog.facts.Units;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small pieces of layout that several panes use. */
public final class Widgets {
  private Widgets() {}

  /** Adds style classes to a node, and returns it. */
  public static <N extends Node> N styled(N node, String... classes) {
    node.getStyleClass().addAll(classes);
    return node;
  }

  /** Gives a node the id by which styles find it and the name by which screen readers call it. */
  public static <N extends Node> N named(N node, String id, String accessibleName) {
    node.setId(id);
    node.setAccessibleText(accessibleName);
    return node;
  }

  public static Label label(String text, String... classes) {
    return styled(new Label(text), classes);
  }

  /** Makes a label that takes as many lines as its text needs. */
  public static Label paragraph(String text, String... classes) {
    Label label = label(text, classes);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** Makes the gap that pushes the rest of a row to the right. */
  public static Region spring() {
    Region gap = new Region();
    HBox.setHgrow(gap, Priority.ALWAYS);
    return gap;
  }

  /** Makes what a pane shows when it has nothing to show: why, and what to do about it. */
  public static VBox emptyState(Ikon icon, String title, String hint) {
    return styled(
        new VBox(new FontIcon(icon), label(title, "empty-title"), paragraph(hint, "empty-hint")),
        "empty-state");
  }

  /** Gives a control its accessible name, which is also its tooltip. */
  public static <C extends Control> C described(C control, String name) {
    control.setAccessibleText(name);
    tip(control, control::getAccessibleText);
    return control;
  }

  /** Gives a node a tooltip that is made when the pointer first comes; an empty text has none. */
  public static void tip(Node node, Supplier<String> text) {
    node.addEventHandler(
        MouseEvent.MOUSE_ENTERED,
        entered -> {
          Tooltip tooltip =
              (Tooltip) node.getProperties().computeIfAbsent(Tooltip.class, key -> new Tooltip());
          tooltip.setWrapText(true);
          tooltip.setMaxWidth(560);
          tooltip.setText(text.get());
          Tooltip.uninstall(node, tooltip);
          if (!tooltip.getText().isEmpty()) {
            Tooltip.install(node, tooltip);
          }
        });
  }

  /** Returns a tab's title with its number of items, if it has any: "Queue (12)". */
  public static String counted(String title, int count) {
    return count == 0 ? title : title + " (" + Units.count(count) + ")";
  }

  /** Shows a node, or hides it and gives up its room. */
  public static void show(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }
}
