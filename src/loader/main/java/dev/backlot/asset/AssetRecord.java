package dev.backlot.asset;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** All that is known of one asset. But for {@link #reads}, it is the main thread's. */
final class AssetRecord<T> {
  private static final List<Priority> PRIORITIES = List.of(Priority.values());

  final AssetId<T> id;
  final Handles<T> handles = new Handles<>();
  final AtomicInteger reads = new AtomicInteger();

  /** The one attempt whose result is wanted. */
  @Nullable Attempt<T> attempt;

  /** The attempt to report on, which may have ended. */
  @Nullable Attempt<T> latest;

  @Nullable T value;
  Quality quality = Quality.NONE;

  /** What the real value holds. */
  List<Dependency<?>> dependencies = List.of();

  @Nullable LoadException error;
  long bytes;

  /** Rises with each new result, and so not with a reload that fails. */
  int version;

  Priority priority = Priority.LOW;
  boolean adopted;

  /** Outlives an attempt that is cancelled, so that a rescued asset is not left stale. */
  boolean reloadWanted;

  /** The frame in which it, or the asset that held it, was last let go. */
  @Nullable Turnover releasedIn;

  boolean wasDependency;
  boolean awaitingFree;
  boolean awaitingListeners;
  boolean awaitingMonitor;

  private final int[] votes = new int[PRIORITIES.size()];

  AssetRecord(AssetId<T> id) {
    this.id = id;
  }

  AssetState state() {
    if (quality == Quality.REAL) {
      return AssetState.READY;
    }
    if (attempt != null) {
      return attempt.state;
    }
    return error == null ? AssetState.QUEUED : AssetState.FAILED;
  }

  boolean settled() {
    return state().settled();
  }

  double progress() {
    if (attempt != null) {
      return attempt.overallProgress();
    }
    return settled() ? 1 : 0;
  }

  Optional<T> real() {
    return quality == Quality.REAL ? Optional.ofNullable(value) : Optional.empty();
  }

  Result<T> result() {
    return new Result<>(
        id, real(), quality == Quality.REAL ? Optional.empty() : Optional.ofNullable(error));
  }

  void vote(Priority wanted, int change) {
    votes[PRIORITIES.indexOf(wanted)] += change;
  }

  Priority highestVote() {
    int index = votes.length - 1;
    while (index > 0 && votes[index] == 0) {
      index--;
    }
    return PRIORITIES.get(index);
  }

  /** Returns the handles that its value and its attempt have of other assets. */
  List<Handle<?>> held() {
    List<Dependency<?>> coming = attempt == null ? List.of() : attempt.dependencies;
    if (dependencies.isEmpty() && coming.isEmpty()) {
      return List.of();
    }
    List<Handle<?>> held = new ArrayList<>();
    for (List<Dependency<?>> list : List.of(dependencies, coming)) {
      for (Dependency<?> dependency : list) {
        if (dependency.handle != null) {
          held.add(dependency.handle);
        }
      }
    }
    return held;
  }

  AssetStatus status() {
    List<Holder> holders = new ArrayList<>(handles.size());
    Set<AssetId<?>> parents = new HashSet<>();
    for (Handle<T> handle : handles) {
      if (handle.link == null || parents.add(handle.link.owner.id())) {
        holders.add(handle.holder());
      }
    }
    Set<AssetId<?>> children = new LinkedHashSet<>();
    for (Handle<?> handle : held()) {
      children.add(handle.id());
    }
    AssetState state = state();
    return new AssetStatus(
        id,
        state,
        attempt == null ? state.name().toLowerCase(Locale.ROOT) : attempt.stage(),
        progress(),
        quality == Quality.REAL && attempt != null,
        priority,
        List.copyOf(holders),
        List.copyOf(children),
        bytes,
        reads.get(),
        latest == null ? "" : latest.worker,
        latest == null ? AssetStatus.Timings.NONE : latest.timings(),
        Optional.ofNullable(error));
  }
}
