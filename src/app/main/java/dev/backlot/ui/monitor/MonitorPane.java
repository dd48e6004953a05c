package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Splits;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.monitor.MonitorSource;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;

/**
 * The Monitor arrangement: groups, the queue and what is loaded, beside the preview and over the
 * workers' activity.
 */
public final class MonitorPane extends BorderPane {
  /** Holds the preview while this is shown. */
  public final StackPane previewPlace = new StackPane();

  public final Node queue;
  public final Node loaded;
  public final Node activity;

  /** Takes the buttons that act on the picked assets. */
  public MonitorPane(MonitorActions actions, List<Node> assetButtons, Splits splits, Shell shell) {
    MonitorViewModel model = actions.model();
    QueueView queueView = new QueueView(actions);
    LoadedView loadedView = new LoadedView(actions, assetButtons, splits);
    ActivityView activityView = new ActivityView(() -> model.source().activity());
    queue = queueView.table;
    loaded = loadedView.table;
    activity = activityView;
    Stream.of(queueView.table, loadedView.table)
        .forEach(
            table ->
                table.onOpen(
                    id ->
                        id.file()
                            .ifPresent(
                                file -> {
                                  model.shown.set(false);
                                  shell.reveal(file);
                                })));
    Widgets.onChange(new Throttle(activityView::refresh, Duration.millis(200)), model.lists);
    Widgets.onChange(() -> previewForGame(model, shell), model.picked);
    Node tables =
        splits.down(
            "tables",
            List.of(0.6),
            splits.across("queue", List.of(0.21), new GroupList(actions), queueView),
            loadedView);
    Node panes =
        splits.across(
            "monitor",
            List.of(0.62),
            tables,
            splits.down("why", List.of(0.79), previewPlace, new WhyView(model)));
    setTop(new GameBar(model, actions));
    setCenter(splits.down("activity", List.of(0.84), panes, activityView));
    Widgets.named(Widgets.styled(this, "monitor"), "monitor", "Monitor");
  }

  /** A game's asset that is not on the floor is opened in the browser, and so previewed. */
  private static void previewForGame(MonitorViewModel model, Shell shell) {
    List<AssetId<?>> picked = model.picked.get();
    MonitorSource.Group group = model.chosenGroup.get();
    if (model.attached.get()
        && picked.size() == 1
        && (group == null || !group.has(picked.get(0)))) {
      picked
          .get(0)
          .file()
          .ifPresent(
              file -> {
                model.chosenGroup.set(null);
                shell.reveal(file);
              });
    }
  }

  static HBox header(ObservableValue<String> title, Node... buttons) {
    HBox header =
        Widgets.styled(
            new HBox(Widgets.label(title, "tool-name"), Widgets.spring()), "preview-bar");
    header.getChildren().addAll(buttons);
    return header;
  }
}
