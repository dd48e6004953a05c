package dev.backlot.asset;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The main thread's steps that take an attempt from its read to a value or a failure. */
final class Pipeline {
  /** Attempts to finish. One that has moved on by its turn is passed over. */
  final Deque<Attempt<?>> staged = new ArrayDeque<>();

  private final MainThread main;
  private final Workers workers;
  private final Ledger ledger;
  private final Changes changes;
  private final Set<Attempt<?>> started = new LinkedHashSet<>();
  private long readsSeen;

  Pipeline(MainThread main, Workers workers, Ledger ledger, Changes changes) {
    this.main = main;
    this.workers = workers;
    this.ledger = ledger;
    this.changes = changes;
  }

  /** Returns the attempts that have left the queue and have not ended. */
  Collection<Attempt<?>> started() {
    return started;
  }

  /**
   * Lets the workers read as many more as have been dealt with. An attempt that waits for its
   * dependencies is no part of the backlog, or it could keep them from being read.
   */
  void makeRoom() {
    workers.setReadsCleared(readsSeen - staged.size());
  }

  /** Puts an asset, or what it is waiting for, ahead of all others of their priority. */
  void moveToFront(AssetRecord<?> entry) {
    List<Attempt<?>> attempts = new ArrayList<>();
    Optional.ofNullable(entry.attempt).ifPresent(attempts::add);
    entry.held().forEach(held -> Optional.ofNullable(held.entry.attempt).ifPresent(attempts::add));
    workers.moveToFront(attempts);
  }

  /** Reads on the main thread, unless a worker has been quicker. */
  boolean takeOver(Attempt<?> attempt) {
    if (!workers.withdraw(attempt)) {
      return false;
    }
    attempt.state = AssetState.READING;
    main.reading = true;
    try {
      attempt.read();
    } finally {
      main.reading = false;
    }
    workers.endedOnMainThread();
    return true;
  }

  <T> void absorbNews(Attempt<T> attempt) {
    Attempt.News<T> news = attempt.takeNews();
    if (news == null) {
      return;
    }
    if (news.ended) {
      readsSeen++;
      attempt.staged = news.staged;
    }
    if (isWanted(attempt)) {
      started.add(attempt);
      changes.add(attempt.entry);
      if (!changes.isHeard()) {
        news.warnings.forEach(warning -> main.warn(attempt.id() + ": " + warning));
      }
      if (news.failure != null) {
        fail(attempt, news.failure);
      } else if (!news.declared.isEmpty()) {
        request(attempt, news.declared);
      }
    }
    if (news.ended && isWanted(attempt) && !awaitNeeds(attempt)) {
      stage(attempt);
    }
    for (Staged<T> standIn : news.standIns) {
      offer(attempt, standIn);
    }
    if (!isWanted(attempt)) {
      cleanUp(attempt);
    }
  }

  /** Takes one step of the finish, and returns whether another must follow. */
  <T> boolean finish(Attempt<T> attempt) {
    Staged<T> data = attempt.staged;
    // A dependency that had failed may have been retried since this was staged.
    if (data == null
        || !isWanted(attempt)
        || attempt.state != AssetState.STAGED
        || awaitNeeds(attempt)) {
      return false;
    }
    if (attempt.finishStart == Attempt.NOT_YET) {
      attempt.finishStart = main.clock.getAsLong();
    }
    attempt.staged = null;
    Made<T> made = step(attempt.id(), data);
    if (made.isUnfinished()) {
      attempt.staged = data;
      attempt.advanced = made.advanced;
      changes.add(attempt.entry);
      return true;
    }
    attempt.finishEnd = main.clock.getAsLong();
    AssetRecord<T> entry = attempt.entry;
    if (!isWanted(attempt)) {
      // The finish itself closed the last handle, or asked for a reload.
      dispose(entry.id, made.value);
    } else if (made.value == null) {
      fail(attempt, Objects.requireNonNull(made.failure));
    } else {
      started.remove(attempt);
      ledger.end(entry);
      entry.error = null;
      entry.reloadWanted = false;
      entry.version++;
      List<Dependency<?>> dependencies = attempt.dependencies;
      attempt.dependencies = List.of();
      ledger.show(entry, made.value, Quality.REAL, dependencies);
      releaseWaiters(entry);
    }
    return false;
  }

  /** Fails a load that is under way, as cancelled. Its handles stay open. */
  void cancel(AssetRecord<?> entry) {
    if (entry.attempt != null) {
      fail(entry.attempt, LoadException.cancelled());
    }
  }

  /** Frees what a dropped attempt has. Called again if its read ends later. */
  void cleanUp(Attempt<?> attempt) {
    started.remove(attempt);
    Staged<?> data = attempt.staged;
    attempt.staged = null;
    if (data != null) {
      close(attempt.id(), data);
    }
    attempt.dependencies.forEach(Dependency::release);
    attempt.dependencies = List.of();
  }

  /** Takes one asset, and all that it comes to hold, to the end, and touches nothing else. */
  void settleWithDependencies(AssetRecord<?> target) throws InterruptedException {
    Set<AssetRecord<?>> seen = new HashSet<>(Set.of(target));
    for (Queue<AssetRecord<?>> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
      AssetRecord<?> entry = open.remove();
      settle(entry);
      entry.held().stream().map(held -> held.entry).filter(seen::add).forEach(open::add);
    }
  }

  private void settle(AssetRecord<?> target) throws InterruptedException {
    Deque<AssetRecord<?>> stack = new ArrayDeque<>();
    stack.push(target);
    while (!stack.isEmpty() && !target.settled()) {
      AssetRecord<?> entry = stack.element();
      Attempt<?> attempt = entry.attempt;
      if (attempt == null || entry.settled()) {
        stack.pop();
      } else if (attempt.state == AssetState.STAGED) {
        finish(attempt);
      } else if (attempt.state == AssetState.WAITING) {
        for (Dependency<?> dependency : attempt.dependencies) {
          if (dependency.awaited && dependency.handle != null) {
            stack.push(dependency.handle.entry);
          }
        }
      } else {
        if (!takeOver(attempt)) {
          attempt.awaitRead();
        }
        absorbNews(attempt);
      }
    }
  }

  private static boolean isWanted(Attempt<?> attempt) {
    return attempt.entry.attempt == attempt;
  }

  private void request(Attempt<?> attempt, List<Dependency<?>> declared) {
    if (attempt.dependencies.isEmpty()) {
      attempt.dependencies = new ArrayList<>();
    }
    List<Attempt<?>> reads = new ArrayList<>();
    for (Dependency<?> dependency : declared) {
      if (!isWanted(attempt) || failIfCycle(attempt, dependency.id())) {
        return;
      }
      Attempt<?> read = link(attempt, dependency).attempt;
      if (read != null) {
        reads.add(read);
      }
    }
    // Dependencies go first, or every parent in the queue would be read, and wait, before any.
    workers.moveToFront(reads);
  }

  private <D> AssetRecord<D> link(Attempt<?> attempt, Dependency<D> dependency) {
    Handle<D> handle =
        ledger.request(dependency.id(), new Holder.Asset(attempt.id()), attempt.entry.priority);
    dependency.id().type().dependedOn = true;
    handle.link = dependency;
    dependency.handle = handle;
    attempt.dependencies.add(dependency);
    return handle.entry;
  }

  /** The link that would close a cycle is never made, so counts can always reach zero. */
  private boolean failIfCycle(Attempt<?> attempt, AssetId<?> wanted) {
    AssetRecord<?> other = ledger.find(wanted);
    if (other == null) {
      return false;
    }
    LoadException earlier = other.error;
    if (earlier != null
        && other.state() == AssetState.FAILED
        && earlier.isCycleThrough(attempt.id())) {
      // The other has let go of its links, but the cycle that failed it still stands.
      fail(attempt, earlier);
      return true;
    }
    List<AssetRecord<?>> chain = Graph.chain(other, attempt.entry);
    if (chain.isEmpty()) {
      return false;
    }
    List<AssetId<?>> ids = new ArrayList<>();
    chain.forEach(entry -> ids.add(entry.id));
    ids.add(wanted);
    LoadException cycle = LoadException.cycle(List.copyOf(ids));
    for (AssetRecord<?> entry : chain) {
      if (entry.attempt == attempt || (entry.attempt != null && !entry.settled())) {
        fail(Objects.requireNonNull(entry.attempt), cycle);
      }
    }
    return true;
  }

  /** Returns whether there is anything to wait for. */
  private boolean awaitNeeds(Attempt<?> attempt) {
    for (Dependency<?> dependency : attempt.dependencies) {
      if (dependency.needed && dependency.handle != null && !dependency.handle.entry.settled()) {
        dependency.awaited = true;
        attempt.awaited++;
      }
    }
    if (attempt.awaited > 0) {
      attempt.state = AssetState.WAITING;
      changes.add(attempt.entry);
    }
    return attempt.awaited > 0;
  }

  private void releaseWaiters(AssetRecord<?> settled) {
    for (Handle<?> handle : settled.handles) {
      Dependency<?> link = handle.link;
      if (link != null && link.awaited) {
        link.awaited = false;
        if (--link.owner.awaited == 0 && isWanted(link.owner)) {
          stage(link.owner);
        }
      }
    }
  }

  private void stage(Attempt<?> attempt) {
    attempt.state = AssetState.STAGED;
    if (attempt.entry.priority == Priority.URGENT) {
      staged.addFirst(attempt);
    } else {
      staged.addLast(attempt);
    }
    changes.add(attempt.entry);
    main.wake();
  }

  private void fail(Attempt<?> attempt, LoadException failure) {
    AssetRecord<?> entry = attempt.entry;
    ledger.drop(entry);
    entry.error = failure;
    entry.reloadWanted = false;
    if (entry.quality != Quality.REAL) {
      entry.version++;
    }
    if (failure.reason() != LoadException.Reason.CANCELLED
        && !changes.isHeard()
        && entry.handles.stream().noneMatch(Handle::hearsOfFailure)) {
      main.warn(entry.id + " failed to load. " + failure.getMessage());
    }
    ledger.tell(entry);
    releaseWaiters(entry);
  }

  private <T> void offer(Attempt<T> attempt, Staged<T> standIn) {
    AssetRecord<T> entry = attempt.entry;
    if (!isWanted(attempt) || attempt.state == AssetState.STAGED || entry.settled()) {
      close(entry.id, standIn);
      return;
    }
    Made<T> made = step(entry.id, standIn);
    while (made.isUnfinished()) {
      made = step(entry.id, standIn);
    }
    if (made.value != null && isWanted(attempt)) {
      ledger.show(entry, made.value, Quality.STAND_IN, List.of());
    } else if (made.failure != null) {
      main.warn("The stand-in of " + entry.id + " failed. " + made.failure.getMessage());
    } else {
      dispose(entry.id, made.value);
    }
  }

  private <T> Made<T> step(AssetId<T> id, Staged<T> data) {
    Made<T> made = new Made<>();
    Runnable recorded = FlightEvents.finish(id);
    main.inLoader(
        "A finish",
        id,
        () -> {
          try {
            made.advanced = data.advance();
            if (!(made.advanced < 1)) {
              made.value = Objects.requireNonNull(data.finish(), "The finish returned null.");
            }
          } catch (Throwable thrown) {
            made.failure = LoadException.of(id, thrown);
          }
        });
    if (!made.isUnfinished()) {
      close(id, data);
    }
    recorded.run();
    return made;
  }

  private void close(AssetId<?> id, Staged<?> data) {
    main.inLoader("Freeing staged data", id, data::close);
  }

  private <T> void dispose(AssetId<T> id, @Nullable T value) {
    if (value != null) {
      main.inLoader("A dispose", id, () -> id.type().loader.dispose(value));
    }
  }

  private static final class Made<T> {
    @Nullable T value;
    @Nullable LoadException failure;
    double advanced;

    boolean isUnfinished() {
      return value == null && failure == null;
    }
  }
}
