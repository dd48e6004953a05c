package dev.backlot.workspace.attach;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Holder;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.Priority;
import dev.backlot.content.Content;
import dev.backlot.ipc.RemoteLoader;
import dev.backlot.ipc.RemoteLoader.AssetRow;
import dev.backlot.ipc.RemoteLoader.HolderRow;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Turns a game's rows into the statuses that the monitor shows. One thread's. */
final class GameRows implements AutoCloseable {
  /** It loads nothing: only a loader can make types, and so ids. */
  private final Assets names = Assets.builder().workers(0).build();

  private final Map<String, AssetType<?>> types = new HashMap<>();
  private final Map<Long, AssetId<?>> ids = new HashMap<>();
  private OptionalLong clockAhead = OptionalLong.empty();

  /**
   * An asset's new status, or its absence.
   *
   * @param groups the keys of those that hold it
   */
  record Change(long key, AssetId<?> id, Optional<AssetStatus> status, List<Long> groups) {}

  /** Returns what has gone, and then what has changed. */
  List<Change> changes(RemoteLoader.Update update) {
    clockAhead = OptionalLong.of(clockAhead.orElse(update.clock() - System.nanoTime()));
    List<Change> changes = new ArrayList<>();
    List<Long> keys = update.keys();
    if (keys != null) {
      Set<Long> gone = new HashSet<>(ids.keySet());
      keys.forEach(gone::remove);
      gone.forEach(
          key ->
              changes.add(
                  new Change(
                      key, Objects.requireNonNull(ids.remove(key)), Optional.empty(), List.of())));
    }
    update.changed().forEach(row -> ids.computeIfAbsent(row.key(), key -> idOf(row)));
    for (AssetRow row : update.changed()) {
      AssetId<?> id = Objects.requireNonNull(ids.get(row.key()));
      changes.add(
          new Change(
              row.key(),
              id,
              Optional.of(status(id, row)),
              row.holders().stream().map(HolderRow::group).filter(key -> key != 0).toList()));
    }
    return changes;
  }

  private AssetId<?> idOf(AssetRow row) {
    AssetType<?> type =
        types.computeIfAbsent(row.type(), name -> names.register(name, context -> context::id));
    // A game's small versions are no thumbnails.
    Map<String, String> options = new HashMap<>();
    row.options()
        .forEach(
            (name, value) -> options.put(name.equals(Content.MAX_SIZE) ? "size" : name, value));
    try {
      return row.path().isEmpty()
          ? type.named(row.name())
          : type.file(Path.of(row.path()), options);
    } catch (InvalidPathException e) {
      // The name cannot be written in this locale.
      return type.named(row.path());
    }
  }

  private AssetStatus status(AssetId<?> id, AssetRow row) {
    List<OptionalLong> times =
        row.timings().stream()
            .map(
                time ->
                    time == Long.MIN_VALUE
                        ? OptionalLong.empty()
                        : OptionalLong.of(time - clockAhead.orElse(0)))
            .toList();
    return new AssetStatus(
        id,
        AssetState.valueOf(row.state()),
        row.stage(),
        row.progress(),
        row.reloading(),
        Priority.valueOf(row.priority()),
        row.holders().stream().map(this::holder).toList(),
        List.of(),
        row.bytes(),
        row.reads(),
        row.worker(),
        new AssetStatus.Timings(
            times.get(0), times.get(1), times.get(2), times.get(3), times.get(4)),
        Optional.of(row.error())
            .filter(error -> !error.isEmpty())
            .map(error -> new LoadException(LoadException.Reason.FAILED, error)));
  }

  private Holder holder(HolderRow row) {
    AssetId<?> parent = ids.get(row.asset());
    return parent != null
        ? new Holder.Asset(parent)
        : new Holder.Named(row.group() == 0 ? row.name() : "group “" + row.name() + "”");
  }

  @Override
  public void close() {
    names.close();
  }
}
