package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ipc.RemoteLoader.GroupRow;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Order;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.attach.Monitored;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.Holdings;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.MonitorSource;
import dev.backlot.workspace.monitor.MonitorSource.Group;
import dev.backlot.workspace.monitor.QueueOrder;
import dev.backlot.workspace.monitor.Statuses;
import dev.backlot.workspace.monitor.TimeLeft;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the monitor shows of the window's loader or a game's, and which group and assets are picked
 * in it.
 */
public final class MonitorViewModel {
  /** For so long a reference count that has changed stands out. */
  private static final long COUNT_NEWS_NANOS = TimeUnit.SECONDS.toNanos(2);

  /**
   * A group as it stands now.
   *
   * @param words "11 of 96 · 8 s left"
   */
  public record GroupLine(Group group, GroupRow facts, String words) {}

  /** The rows of the two tables, and what they were made from. */
  record Lists(Holdings holdings, QueueOrder queue, List<AssetId<?>> loaded) {}

  /** Which assets are listed as loaded, once a moment has been marked. */
  enum Since {
    ALL("All that is loaded"),
    STAYED("Stayed loaded since the mark"),
    CAME("Loaded after the mark");

    final String words;

    Since(String words) {
      this.words = words;
    }
  }

  /** Whether the window is arranged as Monitor, and not as Browse. */
  public final BooleanProperty shown = new SimpleBooleanProperty();

  public final BooleanProperty attached = new SimpleBooleanProperty();
  public final ObjectProperty<List<GroupLine>> groups = new SimpleObjectProperty<>(List.of());
  public final ObjectProperty<@Nullable Group> chosenGroup = new SimpleObjectProperty<>();

  /** The assets that are picked, in either table, the memory map or on the floor. */
  public final ObjectProperty<List<AssetId<?>>> picked = new SimpleObjectProperty<>(List.of());

  /** Rises a dozen times a second while anything changes. */
  public final IntegerProperty edition = new SimpleIntegerProperty();

  final Monitored monitored;
  final Executor background;
  final ObjectProperty<Lists> lists =
      new SimpleObjectProperty<>(new Lists(Holdings.NONE, QueueOrder.EMPTY, List.of()));
  final Selection<AssetId<?>> inQueue = new Selection<>();
  final Selection<AssetId<?>> inLoaded = new Selection<>();
  final ObjectProperty<Since> since = new SimpleObjectProperty<>(Since.ALL);
  final ObjectProperty<Optional<Order<AssetStatus>>> order =
      new SimpleObjectProperty<>(Optional.empty());
  final BooleanProperty withThumbnails = new SimpleBooleanProperty();

  /** The loads that were moved to the front. The higher number goes first. */
  private final Map<AssetId<?>, Integer> promoted = new HashMap<>();

  private final Map<Group, TimeLeft> estimates = new HashMap<>();
  private final Latest<Lists> listing;
  private final PauseTransition clock = new PauseTransition(Duration.millis(250));
  private final Runnable refreshSoon = new Throttle(this::refresh);
  private long lastChange;
  private int promotions;
  private boolean following;

  public MonitorViewModel(Monitored monitored, Executor background) {
    this.monitored = monitored;
    this.background = background;
    listing = new Latest<>(background, monitored.main(), this::take);
    monitored
        .changed()
        .listen(
            () -> {
              lastChange = System.nanoTime();
              refreshSoon.run();
            });
    Widgets.onChange(refreshSoon, shown, since, order, withThumbnails);
    clock.setOnFinished(event -> refreshSoon.run());
    Widgets.onChange(
        () -> {
          pick(List.of());
          shown.set(shown.get() || attached.get());
        },
        attached);
    Stream.of(inQueue, inLoaded)
        .forEach(
            selection ->
                selection.onChange(
                    change -> {
                      if (!following) {
                        picked.set(selection.rows());
                        follow(
                            () -> (selection == inQueue ? inLoaded : inQueue).select(picked.get()));
                      }
                    }));
  }

  public MonitorSource source() {
    return monitored.source();
  }

  /** Chooses the group of this name, if one is held. */
  public void choose(String name) {
    chosenGroup.set(
        source().groups().stream()
            .filter(group -> group.facts().name().equals(name))
            .findFirst()
            .orElse(null));
  }

  Optional<AssetStatus> status(AssetId<?> id) {
    return source().statuses().of(id);
  }

  void pick(List<AssetId<?>> ids) {
    picked.set(ids);
    follow(() -> Stream.of(inQueue, inLoaded).forEach(selection -> selection.select(ids)));
  }

  /** Changes a table's selection, and does not take that for the user's choice. */
  private void follow(Runnable change) {
    following = true;
    change.run();
    following = false;
  }

  void moveToFront(List<AssetId<?>> ids) {
    List<AssetId<?>> lastFirst = new ArrayList<>(ids);
    Collections.reverse(lastFirst);
    source().moveToFront(lastFirst);
    lastFirst.forEach(id -> promoted.put(id, ++promotions));
    refreshSoon.run();
  }

  /** Returns by how much an asset's reference count has just changed. */
  int countNews(AssetId<?> id) {
    return source()
        .statuses()
        .countChange(id)
        .filter(change -> System.nanoTime() - change.time() < COUNT_NEWS_NANOS)
        .map(LoadStatuses.CountChange::by)
        .orElse(0);
  }

  /** Says what unloading an asset would really free. */
  String gain(AssetId<?> id) {
    Holdings holdings = lists.get().holdings;
    List<AssetId<?>> ids = new ArrayList<>(List.of(id));
    long alone = holdings.bytes(holdings.freedByUnloading(ids));
    String gain = "Unloading frees " + (alone == 0 ? "nothing" : Units.bytes(alone));
    List<AssetId<?>> dependants = holdings.dependants(ids);
    ids.addAll(dependants);
    return dependants.isEmpty()
        ? gain + "."
        : gain
            + "; with the "
            + (dependants.size() == 1
                ? "asset that holds"
                : Units.count(dependants.size()) + " assets that hold")
            + " it, "
            + Units.bytes(holdings.bytes(holdings.freedByUnloading(ids)))
            + ".";
  }

  private void refresh() {
    MonitorSource source = source();
    attached.set(monitored.game().isPresent());
    List<? extends Group> held = source.groups();
    estimates.keySet().retainAll(held);
    List<GroupLine> lines = held.stream().map(this::line).toList();
    if (!lines.equals(groups.get())) {
      groups.set(lines);
    }
    if (held.stream().noneMatch(group -> group.equals(chosenGroup.get()))) {
      chosenGroup.set(null);
    }
    promoted.keySet().removeIf(id -> status(id).filter(LoadStatuses::isUnderWay).isEmpty());
    if (shown.get()) {
      list(source.statuses());
    }
    edition.set(edition.get() + 1);
    // Times run on while a worker reports nothing.
    if (source.isBusy() || System.nanoTime() - lastChange < COUNT_NEWS_NANOS) {
      clock.playFromStart();
    }
  }

  private GroupLine line(Group group) {
    GroupRow facts = group.facts();
    TimeLeft estimate = estimates.computeIfAbsent(group, key -> new TimeLeft());
    String state = Statuses.shortfall(facts);
    if (group.isDone() || source().isPaused()) {
      estimate.reset();
    } else {
      // A load's time goes partly by its bytes, and is partly the same for each file.
      double share = (facts.progress() + Statuses.loaded(facts) / Math.max(1.0, facts.size())) / 2;
      state =
          estimate.seconds(System.nanoTime(), share).stream()
              .mapToObj(
                  seconds ->
                      (seconds < 100 ? seconds + " s" : Math.round(seconds / 60.0) + " min")
                          + " left")
              .findFirst()
              .orElse(state);
    }
    return new GroupLine(
        group,
        facts,
        Units.count(Statuses.loaded(facts))
            + " of "
            + Units.count(facts.size())
            + (state.isEmpty() ? "" : " · " + state));
  }

  private void list(LoadStatuses statuses) {
    List<AssetStatus> all = List.copyOf(statuses.all());
    Map<AssetId<?>, Integer> first = Map.copyOf(promoted);
    Optional<Order<AssetStatus>> sort = order.get();
    boolean thumbnails = withThumbnails.get();
    Since wanted = statuses.isMarked() ? since.get() : Since.ALL;
    Set<AssetId<?>> stayed = wanted == Since.ALL ? Set.of() : statuses.stayed();
    listing.request(
        () -> {
          List<AssetStatus> listed =
              all.stream()
                  .filter(status -> thumbnails || !AssetPipeline.isSmall(status.id()))
                  .toList();
          Holdings holdings = new Holdings(listed);
          return new Lists(
              holdings,
              QueueOrder.of(holdings, first),
              sort.map(by -> by.sorted(listed)).orElse(listed).stream()
                  .filter(status -> status.state().settled())
                  .<AssetId<?>>map(AssetStatus::id)
                  .filter(
                      id -> wanted == Since.ALL || stayed.contains(id) == (wanted == Since.STAYED))
                  .toList());
        });
  }

  private void take(Lists next) {
    List<AssetId<?>> left =
        picked.get().stream().filter(id -> next.holdings.of(id).isPresent()).toList();
    if (left.size() < picked.get().size()) {
      picked.set(left);
    }
    follow(
        () -> {
          inQueue.relist(next.queue.rows());
          inLoaded.relist(next.loaded);
          lists.set(next);
          if (left.size() == 1 && inLoaded.lead().isEmpty()) {
            inLoaded.select(left.get(0));
          }
        });
  }
}
