package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.base.CaseFold;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Order;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.Splits;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.Statuses;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** The table of loaded assets, beside the map of their memory. */
final class LoadedView extends BorderPane {
  private static final double ROOM_FOR_ALL_COLUMNS = 620;

  final RowTable<AssetId<?>> table;

  private final MonitorViewModel model;

  LoadedView(MonitorActions actions, List<Node> buttons, Splits splits) {
    model = actions.model();
    table = new RowTable<>("loaded", "Loaded assets", model.inLoaded);
    table.setPlaceholder(new Label());
    table.mark("failed", id -> model.status(id).flatMap(AssetStatus::error).isPresent());
    table.mark("count-rose", id -> model.countNews(id) > 0);
    table.mark("count-fell", id -> model.countNews(id) < 0);
    sortable(
        table.text("Asset", 220, AssetPipeline::nameOf).styled("subject"),
        status -> CaseFold.of(AssetPipeline.nameOf(status.id())));
    var type =
        sortable(
            table.text("Type", 70, id -> id.type().name()).fixed(),
            status -> status.id().type().name());
    sortable(
        table.text("State", 70, cell(Statuses::state)).fixed().styled("state"), Statuses::state);
    sortable(table.number("Refs", 56, cell(this::count)).styled("count"), AssetStatus::count);
    sortable(
        table.number("Memory", 70, cell(status -> Units.bytes(status.bytes()))),
        AssetStatus::bytes);
    var reads =
        sortable(
            table.number("Reads", 52, cell(status -> Units.count(status.reads()))),
            AssetStatus::reads);
    table.text("Held by", 170, cell(Statuses::holders));
    table
        .widthProperty()
        .subscribe(
            width ->
                Stream.of(type, reads)
                    .forEach(
                        column -> column.setShown(width.doubleValue() >= ROOM_FOR_ALL_COLUMNS)));
    model.lists.subscribe(lists -> table.setRows(lists.loaded()));
    HBox header =
        MonitorPane.header(
            model.edition.map(
                edition -> Widgets.counted("Loaded", model.source().statuses().countSettled())),
            Widgets.shownWhile(
                Menus.button(actions.since(), model.since.map(since -> since.words)),
                actions.marked()));
    header.getChildren().addAll(buttons);
    setTop(header);
    setCenter(splits.across("loaded", List.of(0.58), table, new MemoryMapView(model)));
    setMinSize(0, 0);
  }

  private String count(AssetStatus status) {
    int news = model.countNews(status.id());
    return (news > 0 ? "▲ " : news < 0 ? "▼ " : "") + Units.count(status.count());
  }

  private Function<AssetId<?>, String> cell(Function<AssetStatus, String> text) {
    return id -> model.status(id).map(text).orElse("");
  }

  private <K extends Comparable<K>> RowTable<AssetId<?>>.Column sortable(
      RowTable<AssetId<?>>.Column column, Function<AssetStatus, K> key) {
    return column.sorts(Order.byKey(key), model.order::set);
  }
}
