package dev.backlot.ui.sidebar;

import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.sidebar.GroupsViewModel.Row;
import dev.backlot.workspace.OpenFolder;
import java.util.List;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The folders above the groups. */
public final class Sidebar extends VBox {
  private final GroupsViewModel groups;
  private final List<Action> actions;
  private boolean following;

  public Sidebar(OpenFolder opened, StringProperty scope, GroupsViewModel groups, Shell shell) {
    this.groups = groups;
    actions =
        List.of(
            new Action("Load the chosen group", Feather.DOWNLOAD, groups::load)
                .unless(unless(row -> true)),
            new Action("Unload the chosen group", Feather.LOG_OUT, groups::unload)
                .unless(unless(Row::loaded)),
            new Action("Save the chosen group", Feather.SAVE, groups::save)
                .unless(unless(row -> !row.saved())),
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
    FolderTreeView folders = new FolderTreeView(opened, scope);
    VBox.setVgrow(folders, Priority.ALWAYS);
    folders.setPrefHeight(60);
    HBox header =
        Widgets.styled(
            new HBox(Widgets.label("GROUPS", "heading"), Widgets.spring()), "group-header");
    actions.forEach(
        action ->
            header.getChildren().add(Widgets.styled(action.button(""), "flat", "button-icon")));
    getChildren().addAll(Widgets.label("FOLDERS", "heading"), folders, header, groupList());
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
    list.setPrefHeight(170);
    list.setPlaceholder(
        Widgets.styled(
            new VBox(
                Widgets.paragraph(
                    "Select assets or a folder, then choose Load group.", "empty-hint")),
            "empty-state"));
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
