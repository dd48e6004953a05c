package dev.backlot.asset;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which assets exist, who holds them and what they show; and so which attempts are wanted. */
final class Ledger {
  private static final Pattern OURS =
      Pattern.compile("java\\.|dev\\.backlot\\.(asset|content|gdx)\\.");

  /** Entries whose count has been zero. One that is held again by its turn is passed over. */
  final Queue<AssetRecord<?>> unheld = new ArrayDeque<>();

  /** Attempts that were dropped, and may still have staging data or dependencies. */
  final Queue<Attempt<?>> dropped = new ArrayDeque<>();

  private final MainThread main;
  private final Workers workers;
  private final Changes changes;
  private final Map<AssetId<?>, AssetRecord<?>> entries = new LinkedHashMap<>();
  private final List<Turnover> sparing = new ArrayList<>();
  private final boolean traced;

  /** Disposals that wait for the game's safe point; null if none need to. */
  private @Nullable Queue<Runnable> deferred;

  private Turnover frame = new Turnover();
  private long bytes;
  private int pending;

  Ledger(MainThread main, Workers workers, Changes changes, boolean traced) {
    this.traced = traced;
    this.main = main;
    this.workers = workers;
    this.changes = changes;
  }

  @SuppressWarnings("unchecked") // An entry is only ever stored under its own id.
  <T> @Nullable AssetRecord<T> find(AssetId<T> id) {
    return (AssetRecord<T>) entries.get(id);
  }

  @SuppressWarnings("unchecked") // Equal ids have the same AssetType, and so the same T.
  static <T> Handle<T> handleOf(AssetId<T> id, Handle<?> handle) {
    if (!handle.id().equals(id)) {
      throw new IllegalArgumentException(handle + " is not a handle of " + id + ".");
    }
    return (Handle<T>) handle;
  }

  Collection<AssetRecord<?>> entries() {
    return entries.values();
  }

  /** Returns the entries that the program has asked for. */
  List<AssetRecord<?>> listed() {
    return entries.values().stream().filter(entry -> !entry.id.type().hidden).toList();
  }

  long bytes() {
    return bytes;
  }

  int pending() {
    return pending;
  }

  <T> Handle<T> request(AssetId<T> id, Holder holder, Priority priority) {
    AssetRecord<T> known = find(id);
    AssetRecord<T> entry = known == null ? create(id) : known;
    Handle<T> handle = hold(entry, holder, priority);
    if (known == null) {
      main.inLoader(
          "A prepare",
          id,
          () ->
              id.type()
                  .loader
                  .prepare(id)
                  .ifPresent(value -> show(entry, value, Quality.PLACEHOLDER, List.of())));
    }
    if (entry.attempt == null && (entry.reloadWanted || !entry.settled())) {
      begin(entry);
    }
    if (entry.attempt != null && !(holder instanceof Holder.Asset)) {
      frame.requested(entry);
    }
    return handle;
  }

  void beginFrame() {
    frame = new Turnover();
  }

  /** Passes on to be freed what has waited for reads that are now over. */
  void endTurnovers() {
    for (Iterator<Turnover> all = sparing.iterator(); all.hasNext(); ) {
      Turnover turnover = all.next();
      if (turnover.isOver()) {
        all.remove();
        unheld.addAll(turnover.spared);
        turnover.spared.clear();
      }
    }
  }

  <T> Handle<T> adopt(AssetId<T> id, T value, Holder holder) {
    AssetRecord<T> known = find(id);
    if (known != null && !known.handles.isEmpty()) {
      throw new IllegalStateException(id + " is already in use.");
    }
    AssetRecord<T> entry = known == null ? create(id) : known;
    Handle<T> handle = hold(entry, holder, Priority.NORMAL);
    entry.adopted = true;
    entry.reloadWanted = false;
    entry.error = null;
    entry.version++;
    // An object that is adopted again before it was freed must not be disposed as its own past.
    if (entry.value != value || entry.quality != Quality.REAL) {
      show(entry, value, Quality.REAL, List.of());
    }
    return handle;
  }

  <T> void release(Handle<T> handle) {
    AssetRecord<T> entry = handle.entry;
    entry.handles.unlink(handle);
    entry.vote(handle.priority, -1);
    if (entry.handles.isEmpty()) {
      drop(entry);
      entry.releasedIn = handle.link == null ? frame : handle.link.owner.entry.releasedIn;
      entry.wasDependency = handle.link != null;
      if (!entry.awaitingFree) {
        entry.awaitingFree = true;
        unheld.add(entry);
        main.wake();
      }
    }
    passOnPriority(entry);
    changes.add(entry);
  }

  void reprioritize(Handle<?> handle, Priority priority) {
    revote(handle, priority);
    passOnPriority(handle.entry);
  }

  /** Starts another attempt, in place of any that is under way. */
  void restart(AssetRecord<?> entry) {
    boolean hadFailed = entry.state() == AssetState.FAILED;
    drop(entry);
    if (hadFailed) {
      entry.error = null;
      tell(entry);
    }
    if (!entry.handles.isEmpty()) {
      begin(entry);
    }
  }

  /** Gives up the entry's attempt. The pump cleans up after it, so nothing recurses from here. */
  void drop(AssetRecord<?> entry) {
    Attempt<?> attempt = entry.attempt;
    if (attempt != null) {
      end(entry);
      if (!workers.withdraw(attempt)) {
        workers.abandon(attempt);
        attempt.cancel();
        dropped.add(attempt);
        main.wake();
      }
    }
  }

  void end(AssetRecord<?> entry) {
    entry.attempt = null;
    pending -= entry.id.type().hidden ? 0 : 1;
    changes.add(entry);
  }

  /** Swaps in a value. The old one is disposed after the holders have been told. */
  <T> void show(AssetRecord<T> entry, T value, Quality quality, List<Dependency<?>> dependencies) {
    T old = entry.value;
    List<Dependency<?>> oldDependencies = entry.dependencies;
    entry.value = value;
    entry.quality = quality;
    entry.dependencies = dependencies;
    bytes -= entry.bytes;
    entry.bytes = 0;
    main.inLoader("Measuring", entry.id, () -> entry.bytes = entry.id.type().loader.bytes(value));
    bytes += entry.bytes;
    if (quality != Quality.PLACEHOLDER) {
      tell(entry);
    }
    if (old != null) {
      main.later(() -> dispose(entry.id, old, oldDependencies));
    }
  }

  /** Tells an entry's holders of a change, and the holders of every asset that shows it. */
  void tell(AssetRecord<?> changed) {
    changes.add(changed);
    Queue<AssetRecord<?>> parents = null;
    Set<AssetRecord<?>> seen = null;
    for (AssetRecord<?> entry = changed;
        entry != null;
        entry = parents == null ? null : parents.poll()) {
      for (Handle<?> handle : entry.handles) {
        handle.tell();
        AssetRecord<?> parent = handle.link == null ? null : handle.link.owner.entry;
        if (parent != null && parent.quality.compareTo(Quality.STAND_IN) >= 0) {
          if (parents == null || seen == null) {
            parents = new ArrayDeque<>();
            seen = new HashSet<>();
          }
          if (seen.add(parent)) {
            parents.add(parent);
          }
        }
      }
    }
  }

  <T> void freeIfUnheld(AssetRecord<T> entry) {
    entry.awaitingFree = false; // One that was spared, rescued and let go again comes by twice.
    if (!entry.handles.isEmpty() || spare(entry) || !entries.remove(entry.id, entry)) {
      return;
    }
    bytes -= entry.bytes;
    changes.add(entry);
    T value = entry.value;
    entry.value = null;
    if (value != null) {
      dispose(entry.id, value, entry.dependencies);
    }
  }

  /**
   * Keeps what a load of the same frame may yet ask for: a dependency, or a leaf of such a type.
   */
  private boolean spare(AssetRecord<?> entry) {
    Turnover turnover = entry.releasedIn;
    boolean likely =
        entry.wasDependency || (entry.id.type().dependedOn && entry.dependencies.isEmpty());
    if (turnover == null || !likely || entry.quality != Quality.REAL || turnover.isOver()) {
      return false;
    }
    if (turnover.spared.isEmpty()) {
      sparing.add(turnover);
    }
    turnover.spared.add(entry);
    return true;
  }

  void deferDisposal() {
    deferred = Objects.requireNonNullElseGet(deferred, ArrayDeque::new);
  }

  void disposeDeferred() {
    while (deferred != null && !deferred.isEmpty()) {
      deferred.remove().run();
    }
  }

  void endDeferral() {
    disposeDeferred();
    deferred = null;
  }

  private <T> void dispose(AssetId<T> id, T value, List<Dependency<?>> dependencies) {
    Runnable disposal =
        () -> {
          main.inLoader("A dispose", id, () -> id.type().loader.dispose(value));
          dependencies.forEach(Dependency::release);
        };
    if (deferred == null) {
      disposal.run();
    } else {
      deferred.add(disposal);
    }
  }

  /** Returns the nearest line on the stack that is not in Backlot's loaders. */
  private static @Nullable StackTraceElement caller() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.filter(line -> !OURS.matcher(line.getClassName()).lookingAt()).findFirst())
        .map(StackWalker.StackFrame::toStackTraceElement)
        .orElse(null);
  }

  private <T> AssetRecord<T> create(AssetId<T> id) {
    AssetRecord<T> entry = new AssetRecord<>(id);
    entries.put(id, entry);
    return entry;
  }

  private <T> Handle<T> hold(AssetRecord<T> entry, Holder holder, Priority priority) {
    Handle<T> handle = new Handle<>(this, main, entry, holder, priority);
    if (traced && !(holder instanceof Holder.Asset)) {
      handle.takenAt = caller();
    }
    entry.vote(priority, 1);
    entry.handles.link(handle);
    entry.releasedIn = null;
    passOnPriority(entry);
    changes.add(entry);
    return handle;
  }

  private <T> void begin(AssetRecord<T> entry) {
    Attempt<T> attempt = new Attempt<>(main, entry);
    entry.attempt = attempt;
    entry.latest = attempt;
    pending += entry.id.type().hidden ? 0 : 1;
    changes.add(entry);
    workers.add(attempt, entry.priority);
    if (workers.count() == 0) {
      main.wake();
    }
  }

  private static void revote(Handle<?> handle, Priority priority) {
    handle.entry.vote(priority, 1);
    handle.entry.vote(handle.priority, -1);
    handle.priority = priority;
  }

  private void passOnPriority(AssetRecord<?> first) {
    Queue<AssetRecord<?>> rest = null;
    for (AssetRecord<?> entry = first; entry != null; entry = rest == null ? null : rest.poll()) {
      Priority priority = entry.highestVote();
      if (priority == entry.priority) {
        continue;
      }
      entry.priority = priority;
      changes.add(entry);
      if (entry.attempt != null) {
        workers.reprioritize(entry.attempt, priority);
        if (workers.count() == 0) {
          main.wake();
        }
      }
      for (Handle<?> held : entry.held()) {
        revote(held, priority);
        rest = rest == null ? new ArrayDeque<>() : rest;
        rest.add(held.entry);
      }
    }
  }
}
