package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Holder;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ipc.RemoteLoader.GroupRow;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Statuses;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.MonitorSource;
import dev.backlot.workspace.monitor.MonitorSource.Group;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The Queue tab: loads that belong to no group, then each group above its members. */
final class QueueViewModel {
  final Selection<Row> selection = new Selection<>();

  private final Supplier<MonitorSource> source;
  private final Set<Group> cleared = new HashSet<>();
  private final Set<Group> collapsed = new HashSet<>();

  /** The loads that were moved to the front and still wait. The higher number goes first. */
  private final Map<AssetId<?>, Integer> promoted = new HashMap<>();

  private int promotions;

  sealed interface Row {}

  record Header(Group group) implements Row {}

  /** A load, under the group that it is listed for. */
  record Load(AssetId<?> id, Optional<Group> group) implements Row {}

  QueueViewModel(Supplier<MonitorSource> source) {
    this.source = source;
  }

  List<Row> rows(boolean withThumbnails) {
    List<Row> rows = new ArrayList<>();
    List<Group> groups = new ArrayList<>(source.get().groups());
    groups.removeIf(cleared::contains);
    promoted
        .keySet()
        .removeIf(
            id ->
                source
                    .get()
                    .statuses()
                    .of(id)
                    .filter(status -> status.state() == AssetState.QUEUED)
                    .isEmpty());
    for (AssetStatus status : source.get().statuses().underWay()) {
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
    groups.stream().filter(Group::isDone).forEach(group -> addGroup(group, rows));
    selection.relist(rows);
    return rows;
  }

  private static boolean isInAny(AssetStatus status, List<Group> groups) {
    return groups.stream().anyMatch(group -> group.has(status.id()));
  }

  private int promotion(Group group) {
    return promoted.entrySet().stream()
        .filter(load -> group.has(load.getKey()))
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
  private void addGroup(Group group, List<Row> rows) {
    rows.add(new Header(group));
    if (collapsed.contains(group)) {
      return;
    }
    Optional<Group> under = Optional.of(group);
    List<Row> failed = new ArrayList<>();
    List<Row> queued = new ArrayList<>();
    List<Row> ready = new ArrayList<>();
    for (AssetId<?> member : group.members()) {
      List<Row> section =
          switch (source
              .get()
              .statuses()
              .of(member)
              .map(AssetStatus::state)
              .orElse(AssetState.QUEUED)) {
            case READING, WAITING, STAGED -> rows;
            case FAILED -> failed;
            case QUEUED -> queued;
            case READY -> ready;
          };
      section.add(new Load(member, under));
    }
    rows.addAll(failed);
    putPromotedFirst(queued);
    rows.addAll(queued);
    rows.addAll(ready);
  }

  String name(Row row) {
    return row instanceof Load load
        ? AssetPipeline.nameOf(load.id())
        : ((Header) row).group().facts().name();
  }

  /** What has ended without all being loaded has no bar, so that a full bar always means ready. */
  Optional<Double> progress(Row row) {
    return row instanceof Header header
        ? Optional.of(header.group().facts())
            .filter(
                group -> group.settled() < group.size() || group.failed() + group.cancelled() == 0)
            .map(GroupRow::progress)
        : status(row).filter(status -> !hasFailed(row)).map(AssetStatus::progress);
  }

  String stage(Row row) {
    if (row instanceof Header header) {
      GroupRow group = header.group().facts();
      return Units.count(Statuses.loaded(group)) + " of " + Units.count(group.size());
    }
    boolean paused = source.get().isPaused();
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
      return Statuses.shortfall(header.group().facts());
    }
    Optional<Group> own = ((Load) row).group();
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

  private String sharers(AssetStatus status, Group own) {
    String others =
        source.get().groups().stream()
            .filter(group -> !group.equals(own) && group.has(status.id()))
            .map(group -> "group “" + group.facts().name() + "”")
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
    return source.get().groups().stream()
        .filter(group -> !group.isDone())
        .mapToDouble(group -> group.facts().progress())
        .average();
  }

  boolean canClear() {
    cleared.retainAll(source.get().groups());
    collapsed.retainAll(source.get().groups());
    return source.get().groups().stream()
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

    List<AssetId<?>> loose = new ArrayList<>();
    for (Row row : selection.rows()) {
      if (row instanceof Header header) {
        source.get().cancel(header.group());
      } else if (row instanceof Load load && isCancellable(row)) {
        load.group()
            .ifPresentOrElse(
                group -> source.get().cancel(group, load.id()), () -> loose.add(load.id()));
      }
    }
    source.get().cancel(loose);
  }

  void moveToFront() {
    List<AssetId<?>> ids = new ArrayList<>(selectedAssets());
    Collections.reverse(ids);
    source.get().moveToFront(ids);
    ids.forEach(id -> promoted.put(id, ++promotions));
  }

  /** Retries the selected loads that failed, or all of them if none is selected. */
  void retry() {
    List<AssetId<?>> ids = selectedAssets();
    if (ids.isEmpty()) {
      ids = source.get().statuses().all().stream().<AssetId<?>>map(AssetStatus::id).toList();
    }
    source.get().retry(ids);
  }

  /** Takes groups that have ended off this list. They stay loaded. */
  void clearFinished() {
    source.get().groups().stream().filter(Group::isDone).forEach(cleared::add);
  }

  /** Returns the selected loads, and the members of the selected groups. */
  List<AssetId<?>> selectedAssets() {
    List<AssetId<?>> ids = new ArrayList<>();
    for (Row row : selection.rows()) {
      if (row instanceof Header header) {
        ids.addAll(header.group().members());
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
    return row instanceof Load load ? source.get().statuses().of(load.id()) : Optional.empty();
  }
}
