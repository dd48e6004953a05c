package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.Statuses;
import java.util.function.Function;
import javafx.scene.control.ButtonBase;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** The queue's table, under its buttons. */
final class QueueView extends BorderPane {
  final RowTable<AssetId<?>> table;

  private final MonitorViewModel model;

  QueueView(MonitorActions actions) {
    model = actions.model();
    table = new RowTable<>("queue", "Queue", model.inQueue);
    table.setPlaceholder(
        Widgets.emptyState(
            Feather.LIST,
            "The queue is empty",
            "Choose a folder or some assets in Browse, and then Load group."));
    table.mark("nested", id -> model.lists.get().queue().nested().contains(id));
    table.mark("failed", this::hasFailed);
    table.mark(
        "done",
        id -> model.status(id).filter(LoadStatuses::isUnderWay).isEmpty() && !hasFailed(id));
    table.text("Asset", 210, AssetPipeline::nameOf).styled("subject");
    // What has failed has no bar, so that a full one always means ready.
    table.bar(
        "Progress",
        120,
        id -> model.status(id).filter(status -> !hasFailed(id)).map(AssetStatus::progress));
    table
        .text(
            "Stage",
            88,
            cell(
                status ->
                    model.source().isPaused() && status.state() == AssetState.QUEUED
                        ? "paused"
                        : Statuses.state(status)))
        .fixed()
        .styled("state");
    table.text("Worker", 70, cell(status -> Statuses.worker(status.worker()))).fixed();
    table.number("Time", 60, cell(QueueView::time));
    table
        .text(
            "Note",
            190,
            cell(
                status ->
                    status
                        .error()
                        .map(Exception::getMessage)
                        .orElseGet(() -> Statuses.holders(status))))
        .styled("state");
    model.lists.subscribe(lists -> table.setRows(lists.queue().rows()));
    ButtonBase pause = actions.pause().tool("Pause");
    ButtonBase resume = actions.resume().tool("Resume");
    setTop(
        MonitorPane.header(
            model.edition.map(
                edition -> Widgets.counted("Queue", model.source().statuses().countUnderWay())),
            Widgets.shownWhile(pause, pause.disableProperty().not()),
            Widgets.shownWhile(resume, resume.disableProperty().not()),
            actions.toFront().tool("To front"),
            actions.cancel().tool("Cancel"),
            actions.retry().tool("Retry")));
    setCenter(table);
    setMinSize(0, 0);
  }

  private Function<AssetId<?>, String> cell(Function<AssetStatus, String> text) {
    return id -> model.status(id).map(text).orElse("");
  }

  private boolean hasFailed(AssetId<?> id) {
    return model
        .status(id)
        .filter(status -> status.error().isPresent() && !LoadStatuses.isUnderWay(status))
        .isPresent();
  }

  private static String time(AssetStatus status) {
    AssetStatus.Timings times = status.timings();
    return times.readStart().isEmpty()
        ? ""
        : Units.duration(
            times.readEnd().orElseGet(System::nanoTime) - times.readStart().getAsLong());
  }
}
