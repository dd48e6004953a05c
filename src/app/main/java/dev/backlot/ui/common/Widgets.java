package dev.backlot.ui.common;

import dev.backlot.catalog.facts.Units;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.controlsfx.control.PopOver;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;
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

  /** Makes a node take up room only while a condition holds. */
  public static <N extends Node> N shownWhile(N node, ObservableValue<Boolean> condition) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(condition);
    return node;
  }

  public static Label label(ObservableValue<String> text, String... classes) {
    Label label = label("", classes);
    label.textProperty().bind(text);
    return label;
  }

  public static Hyperlink link(String text, Runnable effect) {
    Hyperlink link = new Hyperlink(text);
    link.setMnemonicParsing(false);
    link.setOnAction(event -> effect.run());
    return link;
  }

  /** Keeps a pane's children from being drawn outside it. */
  public static void clip(Region pane) {
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(pane.widthProperty());
    clip.heightProperty().bind(pane.heightProperty());
    pane.setClip(clip);
  }

  /** Makes a list that never scrolls sideways. With a row height of 0, each row has its own. */
  public static <T> ListView<T> list(
      String id, String name, double rowHeight, Function<T, Node> view) {
    ListView<T> list = named(new ListView<>(), id, name);
    list.setFixedCellSize(rowHeight);
    list.setCellFactory(
        unused ->
            new ListCell<>() {
              @Override
              protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setPrefWidth(0);
                setGraphic(item == null ? null : view.apply(item));
              }
            });
    return list;
  }

  /** Lets Up and Down move the selection of a list that does not have the keyboard. */
  static void stepWithArrows(ListView<?> list, KeyEvent event) {
    if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP) {
      int next =
          Math.max(
              0,
              Math.min(
                  list.getItems().size() - 1,
                  list.getSelectionModel().getSelectedIndex()
                      + (event.getCode() == KeyCode.UP ? -1 : 1)));
      list.getSelectionModel().select(next);
      list.scrollTo(Math.max(0, next - 5));
      event.consume();
    }
  }

  /** Makes a segmented button of actions that are ticked one at a time. */
  public static SegmentedButton segments(Action... choices) {
    SegmentedButton button =
        new SegmentedButton(
            Stream.of(choices)
                .map(choice -> (ToggleButton) choice.button(choice.text()))
                .toArray(ToggleButton[]::new));
    button.setToggleGroup(null);
    button.setFocusTraversable(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    return button;
  }

  /** Makes a plain one, since with no compositor whatever is transparent in a popup shows white. */
  public static PopOver popOver(Node content) {
    PopOver popOver = new PopOver(content);
    popOver.setArrowLocation(PopOver.ArrowLocation.TOP_CENTER);
    popOver.setArrowSize(0);
    popOver.setCornerRadius(0);
    popOver.setDetachable(false);
    popOver.setAnimated(false);
    // Its own stylesheet would go before the window's.
    popOver.getRoot().getStylesheets().clear();
    return popOver;
  }

  /** Calls back whenever one of these has another value. */
  public static void onChange(Runnable listener, ObservableValue<?>... values) {
    for (ObservableValue<?> value : values) {
      value.addListener((property, before, after) -> listener.run());
    }
  }

  /** Returns a constant's name as a word in a menu. */
  public static String title(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
