package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Holder;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Order;
import dev.backlot.ui.common.RowTable;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Statuses;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.attach.Monitored;
import dev.backlot.workspace.loading.AssetPipeline;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javafx.collections.FXCollections;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The table of loaded assets, beside the answer to "why is this still loaded?". */
final class LoadedView extends BorderPane {
  final LoadedViewModel model;

  private final RowTable<AssetId<?>> table;
  private final Label title = Widgets.label("", "text-bold");
  private final Label gain = Widgets.paragraph("", "muted");
  private final ListView<Holder> chains =
      Widgets.named(new ListView<>(), "holders", "Holders of the selected asset");
  private boolean withThumbnails;

  LoadedView(
      Monitored monitored, Selection<CatalogEntry> browsed, Executor background, Shell shell) {
    model = new LoadedViewModel(monitored, browsed, background, this::show);
    table = new RowTable<>("loaded", "Loaded assets", model.selection);
    table.setPlaceholder(
        Widgets.emptyState(
            Feather.DATABASE, "Nothing is loaded", "Select an asset, or load a group."));
    table.mark("failed", id -> model.status(id).flatMap(AssetStatus::error).isPresent());
    table.onOpen(id -> id.file().ifPresent(shell::reveal));
    sortable(
        table.text("Asset", 320, AssetPipeline::nameOf).styled("subject"),
        status -> AssetPipeline.nameOf(status.id()).toLowerCase(Locale.ROOT));
    sortable(
        table.text("Type", 84, id -> id.type().name()).fixed(),
        status -> status.id().type().name());
    sortable(
        table.text("State", 96, cell(Statuses::state)).fixed().styled("state"), Statuses::state);
    sortable(
        table.number("Refs", 52, cell(status -> Units.count(status.count()))), AssetStatus::count);
    sortable(
        table.number("Memory", 74, cell(status -> Units.bytes(status.bytes()))),
        AssetStatus::bytes);
    sortable(
        table.number("Reads", 56, cell(status -> Units.count(status.reads()))), AssetStatus::reads);
    table.text("Held by", 260, cell(Statuses::holders));
    setCenter(table);

    chains.setFixedCellSize(22);
    chains.setCellFactory(
        list ->
            new ListCell<>() {
              @Override
              protected void updateItem(@Nullable Holder holder, boolean empty) {
                super.updateItem(holder, empty);
                setPrefWidth(0);
                setText(holder == null ? null : "Held by " + model.chain(holder));
              }
            });
    gain.setId("gain");
    VBox why = Widgets.styled(new VBox(title, gain, chains), "why");
    VBox.setVgrow(chains, Priority.ALWAYS);
    why.prefWidthProperty().bind(widthProperty().multiply(0.3));
    setRight(why);
    model.selection.onChange(change -> explain());
    explain();
  }

  void refresh(boolean thumbnails) {
    withThumbnails = thumbnails;
    model.refresh(thumbnails);
  }

  private Function<AssetId<?>, String> cell(Function<AssetStatus, String> text) {
    return id -> model.status(id).map(text).orElse("");
  }

  private <K extends Comparable<K>> void sortable(
      RowTable<AssetId<?>>.Column column, Function<AssetStatus, K> key) {
    column.sorts(
        Order.byKey(key),
        order -> {
          model.sortBy(order);
          model.refresh(withThumbnails);
        });
  }

  private void show(List<AssetId<?>> rows) {
    table.setRows(rows);
    explain();
  }

  private void explain() {
    Optional<AssetStatus> subject = model.subject();
    Optional<AssetId<?>> lead = subject.map(AssetStatus::id);
    title.setText(
        lead.map(id -> "Why is " + AssetPipeline.nameOf(id) + " loaded?")
            .orElse("Why is it still loaded?"));
    gain.setText(
        lead.isPresent()
            ? model.gain(lead.get())
            : "Select an asset to see who holds it, and what unloading it would free.");
    List<Holder> holders = subject.map(AssetStatus::holders).orElse(List.of());
    if (!holders.equals(chains.getItems())) {
      chains.setItems(FXCollections.observableList(holders));
    } else if (!holders.isEmpty()) {
      chains.refresh();
    }
  }
}
