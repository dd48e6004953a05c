package dev.backlot.workspace.attach;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.base.Threads;
import dev.backlot.ipc.GameConnection;
import dev.backlot.ipc.RemoteLoader;
import dev.backlot.ipc.RemoteLoader.GroupRow;
import dev.backlot.ipc.RunningGame;
import dev.backlot.workspace.loading.Inbox;
import dev.backlot.workspace.monitor.Activity;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.MonitorSource;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a game's loader, kept up by a thread that asks ten times a second. The main thread
 * reads only the copy, and leaves commands for that thread, so it never waits for the game.
 */
public final class AttachedGame implements MonitorSource, AutoCloseable {
  private static final long POLL_MILLIS = 100;
  private static final long PATIENCE_MILLIS = 2000;

  private final RunningGame game;
  private final Inbox inbox;
  private final LoadStatuses statuses;
  private final Activity activity = new Activity();
  private final BlockingQueue<Request> commands = new LinkedBlockingQueue<>();
  private final Map<AssetId<?>, GameRows.Change> known = new HashMap<>();
  private final Map<Long, GameGroup> groups = new LinkedHashMap<>();
  private final Map<Long, Set<AssetId<?>>> members = new HashMap<>();
  private RemoteLoader.@Nullable Update latest;
  private long lastHeard = System.nanoTime();
  private long bytes;
  private String ending = "";
  private boolean pausedHere;

  private volatile boolean closed;

  private record Request(RemoteLoader.Command command, List<Long> keys) {}

  public AttachedGame(RunningGame game, Inbox inbox) {
    this.game = game;
    this.inbox = inbox;
    statuses = new LoadStatuses(inbox);
    Threads.named("backlot-attach").newThread(this::follow).start();
  }

  private void follow() {
    String why = "It has ended. This is how it last stood.";
    boolean attached = false;
    try (GameRows rows = new GameRows();
        GameConnection connection = new GameConnection(game)) {
      attached = true;
      for (long revision = 0; !closed || !commands.isEmpty(); ) {
        RemoteLoader.Update update = connection.poll(revision);
        revision = update.revision();
        rows.changes(update).forEach(change -> inbox.execute(() -> take(change)));
        inbox.execute(() -> take(update));
        for (var command = commands.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            command != null;
            command = commands.poll()) {
          connection.send(command.command(), command.keys());
        }
      }
    } catch (IOException | InterruptedException e) {
      why = attached ? why : "Cannot attach. " + e.getMessage();
    }
    String reason = why;
    inbox.execute(
        () -> {
          ending = reason;
          statuses.changed().raise();
        });
  }

  private void take(GameRows.Change change) {
    AssetId<?> id = change.id();
    GameRows.Change was = known.get(id);
    // The same file may have been loaded again before its earlier life is reported gone.
    if (was != null && was.key() > change.key()) {
      return;
    }
    Optional<AssetStatus> before = statuses.of(id);
    if (was != null && was.key() != change.key()) {
      statuses.update(id, Optional.empty());
    }
    change.groups().forEach(key -> membersOf(key).add(id));
    known.compute(id, (same, old) -> change.status().isPresent() ? change : null);
    bytes +=
        change.status().map(AssetStatus::bytes).orElse(0L)
            - before.map(AssetStatus::bytes).orElse(0L);
    statuses.update(id, change.status());
    activity.note(id, before, change.status(), System.nanoTime());
  }

  private void take(RemoteLoader.Update update) {
    RemoteLoader.Update before = latest;
    latest = update;
    lastHeard = System.nanoTime();
    groups.keySet().retainAll(update.groups().stream().map(GroupRow::key).toList());
    update
        .groups()
        .forEach(row -> groups.computeIfAbsent(row.key(), key -> new GameGroup(row)).facts = row);
    members.keySet().retainAll(groups.keySet());
    activity.sample(lastHeard, bytes, statuses.countUnderWay());
    if (before == null
        || before.paused() != update.paused()
        || !before.groups().equals(update.groups())) {
      statuses.changed().raise();
    }
  }

  private Set<AssetId<?>> membersOf(long group) {
    return members.computeIfAbsent(group, key -> new LinkedHashSet<>());
  }

  public RunningGame game() {
    return game;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  /** Says why what is shown is not live; empty while it is. */
  public String trouble() {
    long unheard = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastHeard);
    return !ending.isEmpty()
        ? ending
        : latest == null
            ? "Attaching…"
            : unheard > PATIENCE_MILLIS
                ? "It does not answer."
                : latest.silentMillis() > PATIENCE_MILLIS
                    ? "It has stopped pumping its loader."
                    : "";
  }

  @Override
  public LoadStatuses statuses() {
    return statuses;
  }

  @Override
  public Activity activity() {
    return activity;
  }

  @Override
  public List<? extends Group> groups() {
    return List.copyOf(groups.values());
  }

  @Override
  public boolean isPaused() {
    return latest != null && latest.paused();
  }

  @Override
  public boolean isPausedByUser() {
    return isPaused();
  }

  @Override
  public void setPausedByUser(boolean paused) {
    pausedHere = paused;
    send(paused ? RemoteLoader.Command.PAUSE : RemoteLoader.Command.RESUME, List.of());
  }

  @Override
  public boolean isBusy() {
    return ending.isEmpty() && latest != null && latest.busy() > 0;
  }

  @Override
  public void moveToFront(List<AssetId<?>> ids) {
    send(RemoteLoader.Command.MOVE_TO_FRONT, ids);
  }

  @Override
  public void retry(List<AssetId<?>> ids) {
    reload(
        ids.stream()
            .filter(
                id ->
                    statuses
                        .of(id)
                        .filter(status -> status.state() == AssetState.FAILED)
                        .isPresent())
            .toList());
  }

  @Override
  public void reload(List<AssetId<?>> ids) {
    send(RemoteLoader.Command.RELOAD, ids);
  }

  @Override
  public void cancel(List<AssetId<?>> ids) {
    send(RemoteLoader.Command.CANCEL, ids);
  }

  @Override
  public void cancel(Group group) {
    cancel(group.members());
  }

  private void send(RemoteLoader.Command command, List<AssetId<?>> ids) {
    commands.add(
        new Request(
            command,
            ids.stream()
                .map(known::get)
                .filter(Objects::nonNull)
                .map(GameRows.Change::key)
                .toList()));
  }

  /** Detaches from the game, and does not leave it paused. */
  @Override
  public void close() {
    if (pausedHere) {
      setPausedByUser(false);
    }
    closed = true;
  }

  private final class GameGroup implements Group {
    GroupRow facts;

    GameGroup(GroupRow facts) {
      this.facts = facts;
    }

    @Override
    public GroupRow facts() {
      return facts;
    }

    @Override
    public List<AssetId<?>> members() {
      return List.copyOf(membersOf(facts.key()));
    }

    @Override
    public boolean has(AssetId<?> member) {
      GameRows.Change last = known.get(member);
      return last != null && last.groups().contains(facts.key());
    }
  }

  @Override
  public boolean isReadOnly() {
    return latest != null && latest.readOnly();
  }
}
