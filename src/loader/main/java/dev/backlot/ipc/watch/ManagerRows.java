package dev.backlot.ipc.watch;

import dev.backlot.ipc.RemoteLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the managers' last rounds into a monitor's rows, on the monitor's own thread. */
final class ManagerRows {
  private static final List<Long> NO_TIMES = Collections.nCopies(5, Long.MIN_VALUE);

  /** A game may set a count to any number. */
  private static final int MOST_HOLDERS = 10_000;

  private Map<List<Object>, Known> known = new HashMap<>();
  private List<WatchedManager.@Nullable Round> rounds = List.of();
  private List<RemoteLoader.GroupRow> groups = List.of();
  private long revision;
  private long lastRemoval;
  private long lastKey;

  private record Known(RemoteLoader.AssetRow row, long revision) {}

  synchronized RemoteLoader.Update update(
      List<WatchedManager> managers, long since, long silentMillis) {
    revision++;
    List<WatchedManager.@Nullable Round> now = new ArrayList<>();
    managers.forEach(manager -> now.add(manager.round));
    if (!now.equals(rounds)) {
      Map<List<Object>, Known> next = new LinkedHashMap<>();
      List<RemoteLoader.GroupRow> loading = new ArrayList<>();
      for (int i = 0; i < now.size(); i++) {
        WatchedManager.Round round = now.get(i);
        if (round != null) {
          add(managers.get(i), round, next, loading);
        }
      }
      lastRemoval = next.keySet().containsAll(known.keySet()) ? lastRemoval : revision;
      known = next;
      rounds = now;
      groups = loading;
    }
    return new RemoteLoader.Update(
        revision,
        System.nanoTime(),
        silentMillis,
        !now.contains(null),
        false,
        true,
        groups.size(),
        known.values().stream().filter(asset -> asset.revision > since).map(Known::row).toList(),
        lastRemoval > since ? known.values().stream().map(asset -> asset.row.key()).toList() : null,
        groups);
  }

  private void add(
      WatchedManager manager,
      WatchedManager.Round round,
      Map<List<Object>, Known> next,
      List<RemoteLoader.GroupRow> loading) {
    // A second request for what is there already counts once it has had its turn.
    Map<String, WatchedManager.Seen> assets = new LinkedHashMap<>();
    round
        .assets()
        .forEach(
            seen ->
                assets.merge(
                    seen.name(),
                    seen,
                    (first, later) -> first.state().equals("QUEUED") ? later : first));
    Map<String, Long> keys = new HashMap<>();
    for (WatchedManager.Seen seen : assets.values()) {
      Known was = known.get(List.of(manager.key, seen.name(), seen.type()));
      keys.put(seen.name(), was == null ? ++lastKey : was.row.key());
    }
    Map<Object, List<RemoteLoader.HolderRow>> parents = new HashMap<>();
    for (WatchedManager.Seen parent : assets.values()) {
      RemoteLoader.HolderRow holder =
          new RemoteLoader.HolderRow(parent.name(), 0, keys.getOrDefault(parent.name(), 0L));
      parent
          .dependencies()
          .forEach(
              name ->
                  parents
                      .computeIfAbsent(name, first -> new ArrayList<>())
                      .addAll(Collections.nCopies(bounded(parent.count()), holder)));
    }
    int waiting = 0;
    for (WatchedManager.Seen seen : assets.values()) {
      boolean ready = seen.state().equals("READY");
      waiting += ready ? 0 : 1;
      List<RemoteLoader.HolderRow> holders =
          new ArrayList<>(
              parents.getOrDefault(seen.name(), List.of()).stream()
                  .limit(bounded(seen.count()))
                  .toList());
      List<String> callers = manager.callers(seen.name());
      for (int i = 0; holders.size() < bounded(seen.count()); i++) {
        holders.add(
            new RemoteLoader.HolderRow(
                !ready || i >= callers.size() ? manager.title : callers.get(i),
                ready ? 0 : manager.key,
                0));
      }
      RemoteLoader.AssetRow row =
          new RemoteLoader.AssetRow(
              keys.getOrDefault(seen.name(), 0L),
              seen.type(),
              seen.path(),
              seen.name(),
              manager.key > 1 ? Map.of("manager", "" + manager.key) : Map.of(),
              seen.state(),
              "",
              ready ? 1 : 0,
              false,
              "NORMAL",
              holders,
              seen.bytes(),
              ready ? 1 : 0,
              "",
              NO_TIMES,
              "");
      List<Object> id = List.of(manager.key, seen.name(), seen.type());
      Known was = known.get(id);
      next.put(id, was != null && was.row.equals(row) ? was : new Known(row, revision));
    }
    if (waiting > 0) {
      loading.add(
          new RemoteLoader.GroupRow(
              manager.key,
              manager.title,
              assets.size(),
              assets.size() - waiting,
              0,
              0,
              round.progress()));
    }
  }

  private static int bounded(int count) {
    return Math.max(0, Math.min(MOST_HOLDERS, count));
  }
}
