package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Holder;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Order;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Statuses;
import dev.backlot.workspace.attach.Monitored;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.MonitorSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The Loaded tab: every asset that is held, and why the selected one is. */
final class LoadedViewModel {
  final Selection<AssetId<?>> selection = new Selection<>();

  final ObjectProperty<Since> since = new SimpleObjectProperty<>(Since.ALL);

  private final Monitored monitored;
  private final Selection<CatalogEntry> browsed;
  private final Latest<List<AssetId<?>>> sorts;
  private Optional<Order<AssetStatus>> order = Optional.empty();

  /** Which assets are listed, once a moment has been marked. */
  enum Since {
    ALL("All that is loaded"),
    STAYED("Stayed loaded since the mark"),
    CAME("Loaded after the mark");

    final String words;

    Since(String words) {
      this.words = words;
    }
  }

  LoadedViewModel(
      Monitored monitored,
      Selection<CatalogEntry> browsed,
      Executor background,
      Consumer<List<AssetId<?>>> show) {
    this.browsed = browsed;
    this.monitored = monitored;
    sorts =
        new Latest<>(
            background,
            monitored.main(),
            rows -> {
              selection.relist(rows);
              show.accept(rows);
            });
  }

  void sortBy(Optional<Order<AssetStatus>> chosen) {
    order = chosen;
  }

  void refresh(boolean withThumbnails) {
    List<AssetStatus> all = new ArrayList<>(monitored.source().statuses().all());
    Optional<Order<AssetStatus>> sort = order;
    Since wanted = monitored.source().statuses().isMarked() ? since.get() : Since.ALL;
    Set<AssetId<?>> stayed =
        wanted == Since.ALL ? Set.of() : monitored.source().statuses().stayed();
    sorts.request(
        () ->
            sort.map(by -> by.sorted(all)).orElse(all).stream()
                .filter(status -> status.state().settled())
                .<AssetId<?>>map(AssetStatus::id)
                .filter(
                    id -> wanted == Since.ALL || stayed.contains(id) == (wanted == Since.STAYED))
                .filter(id -> withThumbnails || !AssetPipeline.isSmall(id))
                .toList());
  }

  Optional<AssetStatus> status(AssetId<?> id) {
    return monitored.source().statuses().of(id);
  }

  /** Returns the asset to explain: the one selected here, or else the browser's if it is source. */
  Optional<AssetStatus> subject() {
    return selection
        .lead()
        .flatMap(this::status)
        .or(() -> browsed.lead().flatMap(entry -> monitored.source().statuses().of(entry.path())))
        .filter(status -> status.state().settled());
  }

  /** Follows a holder up to the preview, group or pin that keeps it: "cart.obj ← group “kit”". */
  String chain(Holder holder) {
    String above =
        holder instanceof Holder.Asset asset
            ? status(asset.id()).map(AssetStatus::holders).orElse(List.of()).stream()
                .map(this::chain)
                .collect(Collectors.joining(", "))
            : "";
    return Statuses.holder(holder) + (above.isEmpty() ? "" : "  ←  " + above);
  }

  /** Says what unloading an asset would really free. */
  String gain(AssetId<?> subject) {
    MonitorSource source = monitored.source();
    List<AssetId<?>> ids = new ArrayList<>(List.of(subject));
    long alone = source.bytesFreedBy(ids);
    String gain = "Unloading frees " + (alone == 0 ? "nothing" : Units.bytes(alone));
    List<AssetId<?>> dependants = source.statuses().dependants(ids);
    ids.addAll(dependants);
    return dependants.isEmpty()
        ? gain + "."
        : gain
            + "; with "
            + (dependants.size() == 1
                ? "the model that holds it"
                : "the " + Units.count(dependants.size()) + " models that hold it")
            + ", "
            + Units.bytes(source.bytesFreedBy(ids))
            + ".";
  }
}
