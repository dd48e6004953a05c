package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Handle;
import dev.backlot.asset.Holder;
import dev.backlot.asset.LoadGroup;
import dev.backlot.catalog.entry.Units;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Statuses;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.MonitorSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;

/** The Queue tab: loads that belong to no group, then each group above its members. */
final class QueueViewModel {
  final Selection<Row> selection = new Selection<>();

  private final MonitorSource source;
  private final Set<LoadGroup> cleared = Collections.newSetFromMap(new WeakHashMap<>());

  private final Set<LoadGroup> collapsed = Collections.newSetFromMap(new WeakHashMap<>());

  /** The loads that were moved to the front and still wait. The higher number goes first. */
  private final Map<AssetId<?>, Integer> promoted = new HashMap<>();

  private int promotions;

  sealed interface Row {}

  record Header(LoadGroup group) implements Row {}

  /** A load, under the group that it is listed for. */
  record Load(AssetId<?> id, Optional<LoadGroup> group) implements Row {}

  QueueViewModel(MonitorSource source) {
    this.source = source;
  }

  List<Row> rows(boolean withThumbnails) {
    List<Row> rows = new ArrayList<>();
    List<LoadGroup> groups = new ArrayList<>(source.held().groups());
    groups.removeIf(cleared::contains);
    promoted
        .keySet()
        .removeIf(
            id ->
                source
                    .statuses()
                    .of(id)
                    .filter(status -> status.state() == AssetState.QUEUED)
                    .isEmpty());
    for (AssetStatus status : source.statuses().underWay()) {
      if ((withThumbnails || !AssetPipeline.isSmall(status.id())) && !isInAny(status, groups)) {
        rows.add(new Load(status.id(), Optional.empty()));
      }
    }
    putPromotedFirst(rows);
    // Groups that are loading come first, in their order; then the others, the newest on top.
    groups.stream()
        .filter(group -> !group.isDone())
        .sorted(Comparator.comparingInt(group -> -promotion(group)))
        .forEach(group -> addGroup(group, rows));
    Collections.reverse(groups);
    groups.stream().filter(LoadGroup::isDone).forEach(group -> addGroup(group, rows));
    selection.relist(rows);
    return rows;
  }

  private static boolean isInAny(AssetStatus status, List<LoadGroup> groups) {
    for (Holder holder : status.holders()) {
      if (holder instanceof Holder.Group member && groups.contains(member.group())) {
        return true;
      }
    }
    return false;
  }

  private int promotion(LoadGroup group) {
    return promoted.entrySet().stream()
        .filter(load -> group.member(load.getKey()).isPresent())
        .mapToInt(Map.Entry::getValue)
        .max()
        .orElse(0);
  }

  private void putPromotedFirst(List<Row> loads) {
    if (!promoted.isEmpty()) {
      loads.sort(Comparator.comparingInt(row -> -promoted.getOrDefault(((Load) row).id(), 0)));
    }
  }

  /** Says of a group's row whether its members are listed. */
  Optional<Boolean> isOpen(Row row) {
    return row instanceof Header header
        ? Optional.of(!collapsed.contains(header.group()))
        : Optional.empty();
  }

  void flip(Row row) {
    if (row instanceof Header header && !collapsed.remove(header.group())) {
      collapsed.add(header.group());
    }
  }

  /** What is running or has failed stays in sight, above the thousands that wait or are done. */
  private void addGroup(LoadGroup group, List<Row> rows) {
    rows.add(new Header(group));
    if (collapsed.contains(group)) {
      return;
    }
    Optional<LoadGroup> under = Optional.of(group);
    List<Row> failed = new ArrayList<>();
    List<Row> queued = new ArrayList<>();
    List<Row> ready = new ArrayList<>();
    for (Handle<?> member : group.members()) {
      List<Row> section =
          switch (member.state()) {
            case READING, WAITING, STAGED -> rows;
            case FAILED -> failed;
            case QUEUED -> queued;
            case READY -> ready;
          };
      section.add(new Load(member.id(), under));
    }
    rows.addAll(failed);
    putPromotedFirst(queued);
    rows.addAll(queued);
    rows.addAll(ready);
  }

  String name(Row row) {
    return row instanceof Load load
        ? AssetPipeline.nameOf(load.id())
        : ((Header) row).group().name();
  }

  /** What has ended without all being loaded has no bar, so that a full bar always means ready. */
  Optional<Double> progress(Row row) {
    return row instanceof Header header
        ? Optional.of(header.group())
            .filter(group -> !group.isDone() || group.succeeded())
            .map(LoadGroup::progress)
        : status(row).filter(status -> !hasFailed(row)).map(AssetStatus::progress);
  }

  String stage(Row row) {
    if (row instanceof Header header) {
      return Units.count(Statuses.loaded(header.group()))
          + " of "
          + Units.count(header.group().size());
    }
    boolean paused = source.pipeline().assets().isPaused();
    return status(row)
        .map(
            status ->
                paused && status.state() == AssetState.QUEUED ? "paused" : Statuses.state(status))
        .orElse("");
  }

  String worker(Row row) {
    return status(row).map(status -> Statuses.worker(status.worker())).orElse("");
  }

  String time(Row row) {
    return status(row)
        .map(AssetStatus::timings)
        .filter(times -> times.readStart().isPresent())
        .map(
            times ->
                Units.duration(
                    times.readEnd().orElseGet(System::nanoTime) - times.readStart().getAsLong()))
        .orElse("");
  }

  /** Says why a load failed, or who else is waiting for it. */
  String remark(Row row) {
    if (row instanceof Header header) {
      return Statuses.shortfall(header.group());
    }
    Optional<LoadGroup> own = ((Load) row).group();
    return status(row)
        .map(
            status ->
                status
                    .error()
                    .map(Exception::getMessage)
                    .orElseGet(
                        () ->
                            own.isEmpty()
                                ? "for " + Statuses.holders(status)
                                : sharers(status, own.get())))
        .orElse("");
  }

  private static String sharers(AssetStatus status, LoadGroup own) {
    String others =
        status.holders().stream()
            .filter(holder -> holder instanceof Holder.Group other && !other.group().equals(own))
            .map(Statuses::holder)
            .collect(Collectors.joining(", "));
    return others.isEmpty() ? "" : "shared with " + others;
  }

  boolean hasFailed(Row row) {
    return status(row)
        .filter(status -> status.error().isPresent() && !LoadStatuses.isUnderWay(status))
        .isPresent();
  }

  /** Returns how far the groups that are loading have come, if there are any. */
  OptionalDouble progress() {
    return source.held().groups().stream()
        .filter(group -> !group.isDone())
        .mapToDouble(LoadGroup::progress)
        .average();
  }

  boolean canClear() {
    return source.held().groups().stream()
        .anyMatch(group -> group.isDone() && !cleared.contains(group));
  }

  boolean canCancel() {
    return selection.rows().stream()
        .anyMatch(
            row -> row instanceof Header header ? !header.group().isDone() : isCancellable(row));
  }

  /**
   * Gives up the selected loads: a group's own hold on a member, or else the preview's or a pin's.
   */
  void cancel() {
    HeldAssets held = source.held();
    List<AssetId<?>> loose = new ArrayList<>();
    for (Row row : selection.rows()) {
      if (row instanceof Header header) {
        held.cancel(header.group());
      } else if (row instanceof Load load && isCancellable(row)) {
        load.group()
            .ifPresentOrElse(group -> held.cancel(group, load.id()), () -> loose.add(load.id()));
      }
    }
    held.unload(loose);
  }

  void moveToFront() {
    List<AssetId<?>> ids = new ArrayList<>(selectedAssets());
    Collections.reverse(ids);
    for (AssetId<?> id : ids) {
      source.pipeline().assets().moveToFront(id);
      promoted.put(id, ++promotions);
    }
  }

  /** Retries the selected loads that failed, or all of them if none is selected. */
  void retry() {
    List<AssetId<?>> ids = selectedAssets();
    if (ids.isEmpty()) {
      ids = source.statuses().all().stream().<AssetId<?>>map(AssetStatus::id).toList();
    }
    ids.forEach(source.pipeline().assets()::retry);
  }

  /** Takes groups that have ended off this list. They stay loaded. */
  void clearFinished() {
    source.held().groups().stream().filter(LoadGroup::isDone).forEach(cleared::add);
  }

  /** Returns the selected loads, and the members of the selected groups. */
  List<AssetId<?>> selectedAssets() {
    List<AssetId<?>> ids = new ArrayList<>();
    for (Row row : selection.rows()) {
      if (row instanceof Header header) {
        header.group().members().forEach(member -> ids.add(member.id()));
      } else if (row instanceof Load load) {
        ids.add(load.id());
      }
    }
    return ids.stream().distinct().toList();
  }

  /** A texture that only models want ends with them, and not before. */
  private boolean isCancellable(Row row) {
    return status(row)
        .filter(status -> !status.state().settled())
        .filter(status -> !status.holders().stream().allMatch(Holder.Asset.class::isInstance))
        .isPresent();
  }

  private Optional<AssetStatus> status(Row row) {
    return row instanceof Load load ? source.statuses().of(load.id()) : Optional.empty();
  }
}
