package dev.backlot.ui.sidebar;

import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.sidebar.GroupsViewModel.Row;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The library's places above the groups. */
public final class Sidebar extends VBox {
  private final GroupsViewModel groups;
  private final List<Action> actions;
  private boolean following;

  /**
   * Makes the sidebar.
   *
   * @param additions the ways to add to the library
   * @param placeMenu what can be done with the place that is listed
   */
  public Sidebar(
      PlacesViewModel places,
      BrowserViewModel browser,
      GroupsViewModel groups,
      List<Action> additions,
      ContextMenu placeMenu,
      Shell shell) {
    this.groups = groups;
    actions =
        List.of(
            new Action("Load the chosen group", Feather.DOWNLOAD, groups::load)
                .unless(unless(row -> true)),
            new Action("Unload the chosen group", Feather.LOG_OUT, groups::unload)
                .unless(unless(Row::loaded)),
            new Action("Save the chosen group", Feather.SAVE, groups::save)
                .unless(unless(Row::savable)),
            new Action(
                    "Forget the saved group…",
                    Feather.X,
                    () ->
                        shell.confirm(
                            "Forget the saved group “"
                                + groups.chosenProperty().get()
                                + "”? Its files are not touched.",
                            "Forget",
                            groups::forget))
                .unless(unless(Row::saved)));
    PlaceTree folders = new PlaceTree(places, browser.placeProperty(), browser::go, shell);
    folders.setContextMenu(placeMenu);
    setOnDragDropped(
        event -> {
          List<Path> dropped = SelectionDrag.filesFromOutside(event);
          if (!dropped.isEmpty()) {
            shell.addToLibrary(dropped);
            event.setDropCompleted(true);
            event.consume();
          }
        });
    MenuButton add =
        Widgets.described(
            Widgets.styled(
                new MenuButton("", new FontIcon(Feather.PLUS)), "flat", "button-icon", "no-arrow"),
            "Add to the library");
    additions.forEach(action -> add.getItems().add(action.contextItem()));
    VBox.setVgrow(folders, Priority.ALWAYS);
    folders.setPrefHeight(60);
    HBox header =
        Widgets.styled(
            new HBox(Widgets.label("GROUPS", "heading"), Widgets.spring()), "group-header");
    actions.forEach(
        action ->
            header.getChildren().add(Widgets.styled(action.button(""), "flat", "button-icon")));
    getChildren()
        .addAll(
            Widgets.styled(
                new HBox(Widgets.label("LIBRARY", "heading"), Widgets.spring(), add),
                "library-header"),
            folders);
    ListView<Row> list = groupList();
    PauseTransition appear = new PauseTransition(Duration.millis(60));
    appear.setOnFinished(
        event -> {
          if (list.getParent() == null && !list.getItems().isEmpty()) {
            getChildren().addAll(header, list);
          }
        });
    groups
        .rowsProperty()
        .subscribe(
            rows -> {
              list.setPrefHeight(Math.min(6, rows.size()) * 26 + 8);
              if (rows.isEmpty()) {
                getChildren().removeAll(header, list);
              } else if (list.getParent() == null) {
                // Not in the frame that opens the queue, which has enough to do.
                appear.playFromStart();
              }
            });
    getStyleClass().add("sidebar");
    setMinWidth(170);
  }

  /** Returns what can be done with the chosen group, for the menu bar. */
  public List<Action> groupActions() {
    return actions;
  }

  private ObservableValue<Boolean> unless(Predicate<Row> possible) {
    return Bindings.createBooleanBinding(
        () -> groups.chosenRow().filter(possible).isEmpty(),
        groups.rowsProperty(),
        groups.chosenProperty());
  }

  private ListView<Row> groupList() {
    ListView<Row> list = Widgets.named(new ListView<>(), "groups", "Groups");
    list.setFixedCellSize(26);
    list.setMinHeight(USE_PREF_SIZE);
    list.setCellFactory(view -> new Cell());
    list.setContextMenu(new ContextMenu());
    actions.forEach(action -> list.getContextMenu().getItems().add(action.contextItem()));
    list.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            groups.load();
          }
        });
    list.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (property, before, row) -> {
              if (row != null && !following) {
                groups.chosenProperty().set(row.name());
              }
            });
    groups
        .rowsProperty()
        .subscribe(
            rows -> {
              following = true;
              list.getItems().setAll(rows);
              groups.chosenRow().ifPresent(list.getSelectionModel()::select);
              following = false;
            });
    return list;
  }

  private final class Cell extends ListCell<Row> {
    private final Line line = new Line();

    Cell() {
      setPrefWidth(0);
      setOnMouseClicked(
          event -> {
            if (event.getClickCount() == 2 && !isEmpty()) {
              groups.load();
            }
          });
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
      super.updateItem(row, empty);
      setGraphic(
          row == null
              ? null
              : line.show(
                  row.saved() ? Feather.BOOKMARK : Feather.LAYERS, row.name(), row.figure()));
      setAccessibleText(row == null ? "" : row.name() + ", " + row.figure());
    }
  }
}
