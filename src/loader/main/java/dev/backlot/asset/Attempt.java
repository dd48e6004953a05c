package dev.backlot.asset;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One read of one asset, and the only thing that a worker and the main thread share. The worker
 * leaves news under this object's monitor, which it does not hold while the loader runs.
 */
final class Attempt<T> implements LoadContext<T> {
  private static final double READ_SHARE = 0.9;
  private static final double STAGED_PROGRESS = 0.95;
  static final long NOT_YET = Long.MIN_VALUE;

  final AssetRecord<T> entry;

  /** A worker's claim makes it READING; every other step is the main thread's. */
  volatile AssetState state = AssetState.QUEUED;

  volatile String worker = "";

  /** Its place while it is queued; under the workers' lock. */
  AttemptQueue.@Nullable Ticket ticket;

  // The main thread's.
  List<Dependency<?>> dependencies = List.of();
  @Nullable Staged<T> staged;
  int awaited;
  double advanced;
  long finishStart = NOT_YET;
  long finishEnd = NOT_YET;

  private final MainThread main;
  private final boolean reload;
  private final long queued;

  // Under the monitor.
  private long readStart = NOT_YET;
  private long readEnd = NOT_YET;
  private String stage = "reading";
  private double fraction;
  private boolean cancelled;
  private boolean cancelling;
  private @Nullable List<Runnable> cancelActions;
  private @Nullable News<T> news;

  Attempt(MainThread main, AssetRecord<T> entry) {
    this.main = main;
    this.entry = entry;
    this.reload = entry.reloadWanted;

    this.queued = main.clock.getAsLong();
  }

  /** Runs the loader on the calling thread, which has claimed this attempt. */
  void read() {
    entry.reads.incrementAndGet();
    worker = Thread.currentThread().getName();
    synchronized (this) {
      readStart = main.clock.getAsLong();
      post();
    }
    main.wake();
    Staged<T> result = null;
    LoadException failure = null;
    Runnable recorded = FlightEvents.read(id());
    try {
      result = Objects.requireNonNull(id().type().loader.read(this), "The read returned null.");
    } catch (Throwable thrown) {
      failure = LoadException.of(id(), thrown);
    }
    recorded.run();
    synchronized (this) {
      readEnd = main.clock.getAsLong();
      cancelActions = null;
      News<T> last = post();
      last.ended = true;
      last.staged = result;
      last.failure = failure;
      notifyAll();
    }
    main.wake();
    awaitCancelActions();
  }

  /** An action may interrupt this thread, which must not reach its next read. */
  private synchronized void awaitCancelActions() {
    while (cancelling) {
      try {
        wait();
      } catch (InterruptedException e) {
        // It has ended.
      }
    }
  }

  synchronized void awaitRead() throws InterruptedException {
    while (readEnd == NOT_YET) {
      wait();
    }
  }

  /** The actions run with no lock held, because one may wait for the read. */
  void cancel() {
    List<Runnable> actions;
    synchronized (this) {
      cancelled = true;
      actions = cancelActions;
      if (actions == null) {
        return;
      }
      cancelActions = null;
      cancelling = true;
    }
    actions.forEach(action -> main.guard("A cancel action", id(), action));
    synchronized (this) {
      cancelling = false;
      notifyAll();
    }
  }

  synchronized @Nullable News<T> takeNews() {
    News<T> taken = news;
    news = null;
    return taken;
  }

  synchronized double overallProgress() {
    return switch (state) {
      case QUEUED, READING -> fraction * READ_SHARE;
      case WAITING -> READ_SHARE;
      case STAGED, READY, FAILED -> STAGED_PROGRESS + 0.04 * advanced;
    };
  }

  /**
   * Returns how much of its bytes has been dealt with. They are handled twice: read, then finished.
   */
  synchronized double shareOfBytes() {
    return ((readEnd == NOT_YET ? fraction : 1) + advanced) / 2;
  }

  synchronized String stage() {
    return switch (state) {
      case QUEUED -> "queued";
      case READING -> stage;
      case WAITING -> "waiting for dependencies";
      case STAGED, READY, FAILED -> "finishing";
    };
  }

  synchronized AssetStatus.Timings timings() {
    return new AssetStatus.Timings(
        time(queued), time(readStart), time(readEnd), time(finishStart), time(finishEnd));
  }

  @Override
  public AssetId<T> id() {
    return entry.id;
  }

  @Override
  public Path file() throws LoadException {
    return id().file()
        .orElseThrow(
            () -> new LoadException(LoadException.Reason.NOT_FOUND, id() + " is not a file."));
  }

  @Override
  public boolean isReload() {
    return reload;
  }

  @Override
  public void progress(String newStage, double newFraction) {
    synchronized (this) {
      if (readEnd != NOT_YET) {
        return;
      }
      stage = newStage;
      if (newFraction > fraction) {
        fraction = Math.min(newFraction, 1);
      }
      post();
    }
    main.wake();
  }

  @Override
  public void warn(String message) {
    synchronized (this) {
      checkReading();
      post().warnings.add(message);
    }
    main.wake();
  }

  @Override
  public synchronized boolean isCancelled() {
    return cancelled;
  }

  @Override
  public void onCancel(Runnable action) {
    synchronized (this) {
      checkReading();
      if (!cancelled) {
        cancelActions = Objects.requireNonNullElseGet(cancelActions, ArrayList::new);
        cancelActions.add(action);
        return;
      }
    }
    action.run();
  }

  @Override
  public <D> Dependency<D> need(AssetId<D> id) {
    return declare(new Dependency<>(main, this, Objects.requireNonNull(id), true));
  }

  @Override
  public <D> Dependency<D> stream(AssetId<D> id) {
    return declare(new Dependency<>(main, this, Objects.requireNonNull(id), false));
  }

  @Override
  public void standIn(Staged<T> standIn) {
    Objects.requireNonNull(standIn);
    synchronized (this) {
      checkReading();
      post().standIns.add(standIn);
    }
    main.wake();
  }

  private <D> Dependency<D> declare(Dependency<D> dependency) {
    synchronized (this) {
      checkReading();
      post().declared.add(dependency);
    }
    main.wake();
    return dependency;
  }

  private void checkReading() {
    if (readEnd != NOT_YET) {
      throw new IllegalStateException("The read of " + id() + " has returned.");
    }
  }

  /** Returns the news to add to. However much there is, the inbox gets this attempt once. */
  private News<T> post() {
    if (news == null) {
      news = new News<>();
      main.inbox.add(this);
    }
    return news;
  }

  private static OptionalLong time(long nanos) {
    return nanos == NOT_YET ? OptionalLong.empty() : OptionalLong.of(nanos);
  }

  /** What the read has done since the main thread last looked. */
  static final class News<T> {
    final List<Dependency<?>> declared = new ArrayList<>();
    final List<Staged<T>> standIns = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    boolean ended;
    @Nullable Staged<T> staged;
    @Nullable LoadException failure;
  }
}
