package dev.backlot.gdx.manager;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.graphics.GLTexture;
import dev.backlot.base.Threads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/**
 * Does the first halves of queued assets and of their dependencies on workers, in the order in
 * which the manager will want them. No worker takes the manager's lock.
 */
final class ReadAhead {
  private static final int MOST_AHEAD = 64;

  /** Bounds the decoded pixels that wait, which are freed once they are on the GPU. */
  private static final int MOST_TEXTURES_AHEAD = 12;

  private final Function<AssetDescriptor<?>, Optional<Reading>> maker;
  private final int threads = Math.min(4, Runtime.getRuntime().availableProcessors());
  private final ExecutorService workers = Threads.pool("backlot-gdx", threads);
  private final Deque<AssetDescriptor<?>> waiting = new ArrayDeque<>();
  private final Map<String, Reading> started = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final List<Reading> unwanted = new ArrayList<>();
  private int running;

  /** The maker gives nothing for what is loaded, or cannot be read ahead. */
  ReadAhead(Function<AssetDescriptor<?>, Optional<Reading>> maker) {
    this.maker = maker;
  }

  synchronized void queue(AssetDescriptor<?> asset) {
    waiting.add(asset);
  }

  /** The manager loads the last dependency first. */
  synchronized void needed(AssetDescriptor<?> dependency) {
    waiting.push(dependency);
    fill();
  }

  synchronized void fill() {
    while (running < threads && !waiting.isEmpty() && hasRoom()) {
      AssetDescriptor<?> next = waiting.remove();
      if (!started.containsKey(next.fileName) && !taken.contains(next.fileName)) {
        maker
            .apply(next)
            .ifPresent(
                reading -> {
                  started.put(next.fileName, reading);
                  running++;
                  workers.execute(() -> run(reading));
                });
      }
    }
  }

  private boolean hasRoom() {
    return started.size() < MOST_AHEAD
        && started.values().stream()
                .filter(reading -> GLTexture.class.isAssignableFrom(reading.asset.type))
                .count()
            < MOST_TEXTURES_AHEAD;
  }

  private void run(Reading reading) {
    reading.firstHalf.run();
    synchronized (this) {
      running--;
      fill();
    }
  }

  /** Gives up an asset's reading, if one has been started with these very parameters. */
  @SuppressWarnings("ReferenceEquality") // Parameters have no equals.
  synchronized Optional<Reading> take(AssetDescriptor<?> asset) {
    Reading reading = started.remove(asset.fileName);
    taken.add(asset.fileName);
    fill();
    if (reading != null
        && (reading.asset.type != asset.type || reading.asset.params != asset.params)) {
      unwanted.add(reading);
      return Optional.empty();
    }
    return Optional.ofNullable(reading);
  }

  /** Drops what was read of an asset that has been unloaded. */
  synchronized void forget(String name) {
    waiting.removeIf(asset -> asset.fileName.equals(name));
    Optional.ofNullable(started.remove(name)).ifPresent(unwanted::add);
    taken.remove(name);
  }

  /** Drops all that is left, on the game's thread, once the manager has nothing queued. */
  void tidy(boolean wait) {
    List<Reading> done;
    synchronized (this) {
      if (waiting.isEmpty() && started.isEmpty() && taken.isEmpty() && unwanted.isEmpty()) {
        return;
      }
      waiting.clear();
      taken.clear();
      unwanted.addAll(started.values());
      started.clear();
      done = unwanted.stream().filter(reading -> wait || reading.firstHalf.isDone()).toList();
      unwanted.removeAll(done);
    }
    done.forEach(Reading::discard);
  }

  void close() {
    workers.shutdown();
    tidy(true);
  }
}
