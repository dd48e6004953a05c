package dev.backlot.asset;

import dev.backlot.ipc.RemoteLoader;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the statuses that the main thread passes on, and answers monitors from them. The main
 * thread never waits for its lock.
 */
final class PublishedState implements RemoteLoader {

  private static final long ABANDONED_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** What is asked of the main thread beyond the loader's API. */
  interface Game {
    /** Starts or goes on passing changes, and passes the state. */
    void attend();

    void cancel(AssetId<?> id);
  }

  private record State(
      boolean complete, boolean paused, int busy, Map<LoadGroup, GroupRow> groups) {}

  private record Known(long key, long revision, AssetStatus status) {}

  private final Assets assets;
  private final Game game;
  private final LongSupplier clock;
  private final Queue<Runnable> news = new ConcurrentLinkedQueue<>();

  /** When the main thread was asked to attend, or 0 if it has done so since. */
  private final AtomicLong asked = new AtomicLong();

  private volatile long lastPoll = System.nanoTime();

  // Under the lock.
  private final Map<Object, Known> known = new LinkedHashMap<>();
  private final Map<AssetId<?>, Long> keys = new HashMap<>();
  private final Map<LoadGroup, Long> groupKeys = new WeakHashMap<>();
  private State state = new State(false, false, 0, Map.of());
  private long revision;
  private long lastRemoval;
  private long lastKey;

  PublishedState(Assets assets, Game game, LongSupplier clock) {
    this.assets = assets;
    this.game = game;
    this.clock = clock;
  }

  /**
   * Takes an asset's status, or null once it is freed.
   *
   * @param life stands for the asset from one request until it is freed
   */
  void put(Object life, @Nullable AssetStatus status) {
    news.add(
        () -> {
          Known was = known.get(life);
          if (status != null) {
            long key = was == null ? ++lastKey : was.key;
            known.put(life, new Known(key, revision, status));
            keys.put(status.id(), key);
          } else if (was != null) {
            known.remove(life);
            keys.remove(was.status.id(), was.key);
            lastRemoval = revision;
          }
        });
  }

  void putState(List<LoadGroup> groups, boolean complete) {
    Map<LoadGroup, GroupRow> rows = new LinkedHashMap<>();
    groups.forEach(
        group ->
            rows.put(
                group,
                new GroupRow(
                    0,
                    group.name(),
                    group.size(),
                    group.settled(),
                    group.failures().size(),
                    group.cancelled(),
                    group.progress())));
    State now = new State(complete, assets.isPaused(), assets.busyWorkers(), rows);
    news.add(() -> state = now);
    asked.set(0);
  }

  /** Forgets everything if no monitor has asked for some time, and says whether that is so. */
  boolean dropIfAbandoned() {
    if (System.nanoTime() - lastPoll < ABANDONED_NANOS) {
      return false;
    }
    news.clear();
    news.add(
        () -> {
          known.clear();
          keys.clear();
          lastRemoval = revision;
          state = new State(false, false, 0, Map.of());
        });
    return true;
  }

  @Override
  public synchronized Update poll(long since) {
    long now = System.nanoTime();
    lastPoll = now;
    long waitingSince = asked.get();
    revision++;
    for (Runnable item; (item = news.poll()) != null; ) {
      item.run();
    }
    if (asked.compareAndSet(0, now)) {
      assets.post(game::attend);
    }
    List<GroupRow> groups = new ArrayList<>();
    state.groups.forEach(
        (group, row) ->
            groups.add(
                new GroupRow(
                    keyOf(group),
                    row.name(),
                    row.size(),
                    row.settled(),
                    row.failed(),
                    row.cancelled(),
                    row.progress())));
    return new Update(
        revision,
        clock.getAsLong(),
        waitingSince == 0 ? 0 : TimeUnit.NANOSECONDS.toMillis(now - waitingSince),
        state.complete,
        state.paused,
        false,
        state.busy,
        known.values().stream().filter(asset -> asset.revision > since).map(this::row).toList(),
        lastRemoval > since ? known.values().stream().map(Known::key).toList() : null,
        groups);
  }

  private long keyOf(LoadGroup group) {
    return groupKeys.computeIfAbsent(group, first -> ++lastKey);
  }

  private AssetRow row(Known asset) {
    AssetStatus status = asset.status;
    AssetId<?> id = status.id();
    AssetStatus.Timings times = status.timings();
    return new AssetRow(
        asset.key,
        id.type().name(),
        id.file().map(PublishedState::place).orElse(""),
        id.name(),
        id.options(),
        status.state().name(),
        status.stage(),
        status.progress(),
        status.reloading(),
        status.priority().name(),
        status.holders().stream().map(this::row).toList(),
        status.bytes(),
        status.reads(),
        status.worker(),
        Stream.of(
                times.queued(),
                times.readStart(),
                times.readEnd(),
                times.finishStart(),
                times.finishEnd())
            .map(time -> time.orElse(Long.MIN_VALUE))
            .toList(),
        status.error().map(LoadException::getMessage).orElse(""));
  }

  private HolderRow row(Holder holder) {
    return new HolderRow(
        holder.name(),
        holder instanceof Holder.Group member ? keyOf(member.group()) : 0,
        holder instanceof Holder.Asset parent ? keys.getOrDefault(parent.id(), 0L) : 0);
  }

  /** A jar's file system has the jar's path for its name. */
  private static String place(Path file) {
    return (file.getFileSystem().equals(FileSystems.getDefault())
            ? ""
            : file.getFileSystem().toString())
        + file;
  }

  @Override
  public void send(Command command, List<Long> chosen) {
    switch (command) {
      case PAUSE -> assets.post(assets::pause);
      case RESUME -> assets.post(assets::resume);
      case MOVE_TO_FRONT -> forEach(chosen, assets::moveToFront);
      case CANCEL -> forEach(chosen, game::cancel);
      case RELOAD -> forEach(chosen, assets::reload);
    }
  }

  private synchronized void forEach(List<Long> chosen, Consumer<AssetId<?>> action) {
    Map<Long, AssetId<?>> ids = new HashMap<>();
    keys.forEach((id, key) -> ids.put(key, id));
    List<AssetId<?>> subjects =
        chosen.stream().<AssetId<?>>map(ids::get).filter(Objects::nonNull).toList();
    assets.post(() -> subjects.forEach(action));
  }
}
