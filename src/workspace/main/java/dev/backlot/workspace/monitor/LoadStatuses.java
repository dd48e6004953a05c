package dev.backlot.workspace.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.Inbox;
import dev.backlot.workspace.loading.Signal;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The latest status of every asset that the loader knows, kept up from its batches of changes. */
public final class LoadStatuses {
  private final Map<AssetId<?>, AssetStatus> all = new LinkedHashMap<>();
  private final Map<AssetId<?>, AssetStatus> underWay = new LinkedHashMap<>();
  private final Map<Path, AssetStatus> byFile = new ConcurrentHashMap<>();
  private final Map<AssetId<?>, AssetStatus> running = new LinkedHashMap<>();
  private final Map<AssetId<?>, CountChange> countChanges = new HashMap<>();
  private final Signal changed;
  private final Set<AssetId<?>> stayed = new HashSet<>();
  private boolean marked;
  private int listedSettled;
  private int listedUnderWay;

  /** The latest change of a reference count, at a reading of {@link System#nanoTime}. */
  public record CountChange(int by, long time) {}

  public LoadStatuses(Inbox inbox) {
    changed = new Signal(inbox);
  }

  /** Raised when any asset's status changes, or the queue pauses or resumes. */
  public Signal changed() {
    return changed;
  }

  /** Returns whether an asset is being loaded or reloaded. */
  public static boolean isUnderWay(AssetStatus status) {
    return status.reloading() || !status.state().settled();
  }

  /** Returns every status, the oldest asset's first, small versions included. A live view. */
  public Collection<AssetStatus> all() {
    return Collections.unmodifiableCollection(all.values());
  }

  /** Returns the loads and reloads that have not ended, oldest first. A live view. */
  public Collection<AssetStatus> underWay() {
    return Collections.unmodifiableCollection(underWay.values());
  }

  public Optional<AssetStatus> of(AssetId<?> id) {
    return Optional.ofNullable(all.get(id));
  }

  /** Returns the status of a file's full-size asset. Safe for any thread. */
  public Optional<AssetStatus> of(Path file) {
    return Optional.ofNullable(byFile.get(file));
  }

  /** Returns whether a file's full-size asset is ready. Safe for any thread. */
  public boolean isLoaded(Path file) {
    return of(file).filter(status -> status.state() == AssetState.READY).isPresent();
  }

  /** Counts the assets that have loaded or failed, but for small versions. */
  public int countSettled() {
    return listedSettled;
  }

  /** Counts the loads and reloads under way, but for those of small versions. */
  public int countUnderWay() {
    return listedUnderWay;
  }

  /** Notes what is loaded now. */
  public void markMoment() {
    marked = true;
    stayed.clear();
    stayed.addAll(all.keySet());
    changed.raise();
  }

  public boolean isMarked() {
    return marked;
  }

  /** Returns the assets that were there at the marked moment, and have not been freed since. */
  public Set<AssetId<?>> stayed() {
    return Set.copyOf(stayed);
  }

  /** Returns whether a thread is at work on an asset. */
  public static boolean isRunning(AssetStatus status) {
    return isUnderWay(status)
        && status.state() != AssetState.WAITING
        && status.timings().readStart().isPresent();
  }

  /** Returns the loads that a thread is at work on, oldest first. A live view. */
  public Collection<AssetStatus> running() {
    return Collections.unmodifiableCollection(running.values());
  }

  public Optional<CountChange> countChange(AssetId<?> id) {
    return Optional.ofNullable(countChanges.get(id));
  }

  private static int settled(Optional<AssetStatus> status) {
    return status.filter(known -> known.state().settled()).isPresent() ? 1 : 0;
  }

  /**
   * Takes an asset's new status, or its absence. This is the one way from a worker's progress to a
   * bar.
   */
  public void update(AssetId<?> id, Optional<AssetStatus> now) {
    int wasSettled = settled(of(id));
    int loads = underWay.size();
    int references =
        now.flatMap(status -> of(id).map(before -> status.count() - before.count())).orElse(0);
    if (references != 0) {
      countChanges.put(id, new CountChange(references, System.nanoTime()));
    }
    running.compute(id, (key, before) -> now.filter(LoadStatuses::isRunning).orElse(null));
    changed.raise();
    now.ifPresentOrElse(status -> all.put(id, status), () -> all.remove(id));
    now.filter(LoadStatuses::isUnderWay)
        .ifPresentOrElse(status -> underWay.put(id, status), () -> underWay.remove(id));
    if (!AssetPipeline.isSmall(id)) {
      listedSettled += settled(now) - wasSettled;
      listedUnderWay += underWay.size() - loads;
    }
    if (now.isEmpty()) {
      stayed.remove(id);
      countChanges.remove(id);
    }
    if (id.options().isEmpty() && id.file().isPresent()) {
      Path file = AssetPipeline.fileOf(id);
      now.ifPresentOrElse(status -> byFile.put(file, status), () -> byFile.remove(file));
    }
  }
}
