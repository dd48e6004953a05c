package dev.backlot.ui.common;

import dev.backlot.base.CaseFold;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.controlsfx.control.PopOver;

/** A list of actions that typing narrows, over the window. Enter runs the one that is selected. */
public final class CommandPalette {
  /** An action, and the menus that lead to it. */
  private record Row(Action action, String menus, String folded) {}

  private final PopOver popOver;
  private final ListView<Row> list = Widgets.list("palette", "Matches", 28, CommandPalette::line);
  private final List<Row> rows = new ArrayList<>();

  private CommandPalette(List<Action> actions) {
    add(actions, "");
    TextField field = Widgets.named(new TextField(), "palette-search", "Type to find");
    field.setPromptText("Type to find");
    list.setFocusTraversable(false);
    list.setPlaceholder(Widgets.label("Nothing matches", "muted"));
    list.setOnMouseClicked(event -> run());
    field.textProperty().subscribe(this::narrow);
    field.setOnAction(event -> run());
    field.addEventFilter(KeyEvent.KEY_PRESSED, event -> Widgets.stepWithArrows(list, event));
    popOver = Widgets.popOver(Widgets.styled(new VBox(field, list), "palette"));
  }

  public static void show(List<Action> actions) {
    Window.getWindows().stream()
        .filter(window -> window instanceof Stage stage && stage.getOwner() == null)
        .max(Comparator.comparing(Window::isFocused))
        .ifPresent(
            window -> {
              Parent root = window.getScene().getRoot();
              Point2D top = root.localToScreen(window.getScene().getWidth() / 2, 70);
              new CommandPalette(actions).popOver.show(root, top.getX(), top.getY());
            });
  }

  private void add(List<Action> actions, String menus) {
    for (Action action : actions) {
      if (action.isMenu()) {
        add(action.children(), (menus.isEmpty() ? "" : menus + " › ") + action.text());
      } else if (!action.equals(Action.SEPARATOR)) {
        rows.add(new Row(action, menus, CaseFold.of(action.text() + " " + menus)));
      }
    }
  }

  /** What can be done now comes first, and of that what begins as typed. */
  private void narrow(String text) {
    String typed = CaseFold.of(text.strip());
    List<String> words = List.of(typed.split("\\s+", -1));
    list.getItems()
        .setAll(
            rows.stream()
                .filter(row -> words.stream().allMatch(row.folded::contains))
                .sorted(
                    Comparator.comparing((Row row) -> !row.action.isEnabled())
                        .thenComparing(row -> !row.folded.startsWith(typed)))
                .toList());
    list.getSelectionModel().selectFirst();
    list.scrollTo(0);
  }

  private void run() {
    Row row = list.getSelectionModel().getSelectedItem();
    if (row != null && row.action.isEnabled()) {
      popOver.hide();
      Platform.runLater(row.action::run);
    }
  }

  private static Node line(Row row) {
    Label key = Widgets.label(row.action.keyText(), "keys");
    key.setMinWidth(Region.USE_PREF_SIZE);
    HBox line =
        Widgets.styled(
            new HBox(
                new Label(row.action.text() + (row.action.isTicked() ? "  ✓" : "")),
                Widgets.label(row.menus, "muted"),
                Widgets.spring(),
                key),
            "line");
    line.setDisable(!row.action.isEnabled());
    return line;
  }
}
