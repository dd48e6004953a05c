package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Holder;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.Holdings;
import dev.backlot.workspace.monitor.Statuses;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Says who holds the picked asset, and what unloading it would free. */
final class WhyView extends VBox {
  private final MonitorViewModel model;
  private final Label title = Widgets.label("", "text-bold");
  private final Label type = Widgets.label("", "muted");
  private final Label gain = Widgets.paragraph("", "muted");
  private final ListView<String> chains =
      Widgets.list("holders", "Holders of the selected asset", 22, Label::new);

  WhyView(MonitorViewModel model) {
    this.model = model;
    gain.setId("gain");
    VBox.setVgrow(chains, Priority.ALWAYS);
    getStyleClass().add("why");
    getChildren()
        .addAll(title, Widgets.shownWhile(type, type.textProperty().isNotEmpty()), gain, chains);
    setMinSize(0, 0);
    Widgets.onChange(this::explain, model.picked, model.lists);
    explain();
  }

  private void explain() {
    Holdings holdings = model.lists.get().holdings();
    Optional<AssetStatus> subject = model.picked.get().stream().findFirst().flatMap(holdings::of);
    title.setText(
        subject
            .map(
                status ->
                    "Why is "
                        + AssetPipeline.nameOf(status.id())
                        + (status.state().settled() ? " loaded?" : " loading?"))
            .orElse("Why is it loaded?"));
    type.setText(subject.map(status -> "Type: " + status.id().type().name()).orElse(""));
    gain.setText(
        subject
            .map(status -> model.gain(status.id()))
            .orElse(
                holdings.all().isEmpty()
                    ? ""
                    : "Pick an asset to see who holds it, and what unloading it would free."));
    List<String> lines =
        subject.stream()
            .flatMap(status -> status.holders().stream())
            .map(holder -> "Held by " + chain(holder, holdings))
            .toList();
    if (!lines.equals(chains.getItems())) {
      chains.getItems().setAll(lines);
    }
  }

  /** Follows a holder up to the preview, group or pin that keeps it: "cart.obj ← group “kit”". */
  private static String chain(Holder holder, Holdings holdings) {
    return Statuses.holder(holder)
        + (holder instanceof Holder.Asset asset
            ? "  ←  " + String.join(", ", holdings.rootHolders(asset.id()))
            : "");
  }
}
