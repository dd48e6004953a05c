package dev.backlot.ui.monitor;

import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.monitor.MonitorViewModel.GroupLine;
import dev.backlot.workspace.monitor.MonitorSource;
import dev.backlot.workspace.monitor.Statuses;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The groups that are held, each with its progress and the time left. The chosen one is on the
 * floor.
 */
final class GroupList extends BorderPane {
  GroupList(MonitorActions actions) {
    MonitorViewModel model = actions.model();
    ListView<MonitorSource.Group> list = Widgets.named(new ListView<>(), "groups", "Groups");
    list.setFixedCellSize(54);
    list.setCellFactory(view -> new Row(model));
    Runnable follow =
        () -> {
          List<MonitorSource.Group> groups =
              model.groups.get().stream().map(GroupLine::group).toList();
          MonitorSource.Group chosen = model.chosenGroup.get();
          if (!groups.equals(list.getItems())) {
            list.setItems(FXCollections.observableList(groups));
          }
          list.getSelectionModel().select(chosen == null ? -1 : groups.indexOf(chosen));
        };
    Widgets.onChange(follow, model.groups, model.chosenGroup);
    follow.run();
    list.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (property, before, group) -> {
              if (group != null) {
                model.chosenGroup.set(group);
              }
            });
    list.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            model.chosenGroup.set(null);
          }
        });
    Menus.addContextMenu(list, actions::onGroup);
    setTop(
        MonitorPane.header(
            new SimpleStringProperty("Groups"),
            actions.cancelGroup().tool(Feather.X),
            actions.unloadGroup().tool(Feather.LOG_OUT)));
    setCenter(list);
    setMinWidth(140);
  }

  private static final class Row extends ListCell<MonitorSource.Group> {
    private final MonitorViewModel model;
    private final Label name = Widgets.label("", "text-bold");
    private final Label words = Widgets.label("", "muted");
    private final ProgressBar bar = Widgets.styled(new ProgressBar(0), "small");
    private final VBox lines = Widgets.styled(new VBox(name, bar, words), "group");

    Row(MonitorViewModel model) {
      this.model = model;
      setPrefWidth(0);
      bar.setMaxWidth(Double.MAX_VALUE);
      Widgets.onChange(this::paint, model.groups);
      Widgets.tip(this, words::getText);
    }

    @Override
    protected void updateItem(MonitorSource.@Nullable Group group, boolean empty) {
      super.updateItem(group, empty);
      setGraphic(group == null ? null : lines);
      paint();
    }

    private void paint() {
      model.groups.get().stream()
          .filter(line -> line.group().equals(getItem()))
          .findFirst()
          .ifPresent(
              line -> {
                name.setText(line.facts().name());
                words.setText(line.words());
                bar.setProgress(
                    line.group().isDone()
                        ? (double) Statuses.loaded(line.facts()) / Math.max(1, line.facts().size())
                        : line.facts().progress());
                setAccessibleText(name.getText() + ", " + line.words());
              });
    }
  }
}
