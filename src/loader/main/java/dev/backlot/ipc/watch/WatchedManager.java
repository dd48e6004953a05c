package dev.backlot.ipc.watch;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One manager, which the game's thread reads a few assets at a time, round and round. It does not
 * keep the manager alive.
 */
final class WatchedManager {
  private static final int MOST_CALLERS = 16;

  final long key;
  final String title;
  final WeakReference<Object> manager;

  /** The last whole round. */
  volatile @Nullable Round round;

  private final GdxMembers gdx;
  private final Map<String, List<String>> callers = new ConcurrentHashMap<>();

  // The game's thread's
  private final Map<String, Measured> measured = new HashMap<>();
  private List<Seen> seen = new ArrayList<>();
  private List<?> names = List.of();
  private List<?> queued = List.of();
  private List<GdxMembers.Request> running = List.of();
  private float progress;
  private int next = -1;

  /** What does not change while an asset stays loaded. */
  private record Measured(WeakReference<Object> value, String path, long bytes) {}

  /**
   * One asset, or one request for it.
   *
   * @param state the name of an {@code AssetState}
   * @param count as libGDX has it, with what it hands down to dependencies
   */
  record Seen(
      String name,
      String type,
      String path,
      String state,
      int count,
      List<?> dependencies,
      long bytes) {}

  record Round(List<Seen> assets, float progress) {}

  WatchedManager(long key, Object manager, GdxMembers gdx) {
    this.key = key;
    this.manager = new WeakReference<>(manager);
    this.gdx = gdx;
    title = manager.getClass().getName().replaceFirst(".*\\.", "");
  }

  void asked(String name, String caller) {
    callers.merge(
        name,
        List.of(caller),
        (earlier, one) ->
            Stream.concat(one.stream(), earlier.stream()).limit(MOST_CALLERS).toList());
  }

  /** Returns the lines that have asked for an asset, the latest first. */
  List<String> callers(String name) {
    return callers.getOrDefault(name, List.of());
  }

  /** Reads on until a time, and returns whether the round is over. */
  boolean readUntil(long deadline) throws ReflectiveOperationException {
    Object own = manager.get();
    if (own == null) {
      return true;
    }
    synchronized (own) {
      if (next < 0) {
        names = gdx.names(own);
        queued = gdx.queued(own);
        running = gdx.running(own);
        progress = gdx.progress(own);
        seen = new ArrayList<>(names.size());
        next = 0;
      }
      for (int first = next; next < names.size() + queued.size(); next++) {
        if (next > first && System.nanoTime() - deadline > 0) {
          return false;
        } else if (next < names.size()) {
          readLoaded(own, (String) names.get(next));
        } else {
          readRequest(own, gdx.request(queued.get(next - names.size())), "QUEUED");
        }
      }
      for (GdxMembers.Request request : running) {
        readRequest(own, request, "READING");
      }
    }
    if (measured.size() > 2 * seen.size() + 1000) {
      measured.clear();
    }
    round = new Round(seen, progress);
    next = -1;
    return true;
  }

  private void readLoaded(Object own, String name) throws ReflectiveOperationException {
    Class<?> type = gdx.type(own, name);
    Object value = type == null ? null : gdx.value(own, name);
    if (type != null && value != null) {
      Measured known = measured.get(name);
      if (known == null || !known.value.refersTo(value)) {
        known = new Measured(new WeakReference<>(value), gdx.path(own, name), gdx.bytes(value));
        measured.put(name, known);
      }
      seen.add(
          new Seen(
              name,
              type.getSimpleName(),
              known.path,
              "READY",
              gdx.count(own, name),
              gdx.dependencies(own, name),
              known.bytes));
    }
  }

  private void readRequest(Object own, GdxMembers.Request request, String state)
      throws ReflectiveOperationException {
    String path =
        measured.computeIfAbsent(
                request.name(),
                name -> new Measured(new WeakReference<>(own), gdx.path(own, name), 0))
            .path;
    seen.add(
        new Seen(
            request.name(),
            request.type().getSimpleName(),
            path,
            state,
            1,
            gdx.dependencies(own, request.name()),
            0));
  }
}
