package dev.backlot.asset;

import java.lang.System.Logger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads assets on worker threads, shares them, counts their holders and frees them.
 *
 * <p>One thread, the main thread, makes the requests and calls {@link #pump} every frame. Only
 * {@link #typeFor} and {@link #post} may be called from another; the rest throw {@link
 * IllegalStateException}. No request touches the disk or waits, but for {@link #loadNow} and {@link
 * #close}.
 */
public final class Assets implements AutoCloseable {
  private static final String UNNAMED = "handle";

  private final MainThread main;
  private final Workers workers;
  private final Changes changes;
  private final Ledger ledger;
  private final Pipeline pipeline;
  private final Pump pump;
  private final Map<String, AssetType<?>> typesByName = new ConcurrentHashMap<>();
  private final Map<String, AssetType<?>> typesByExtension = new ConcurrentHashMap<>();
  private @Nullable Publisher publisher;
  private long adoptions;

  private Assets(Builder builder) {
    Thread thread = builder.mainThread.orElseGet(Thread::currentThread);
    main = new MainThread(thread, builder.onPumpDue, builder.logger, builder.clock);
    workers = new Workers(builder.backlog);
    changes = new Changes(main);
    ledger = new Ledger(main, workers, changes, builder.traced);
    pipeline = new Pipeline(main, workers, ledger, changes);
    pump = new Pump(main, workers, ledger, pipeline, changes);
    workers.setCount(builder.workers);
  }

  /** Returns a builder with the default settings. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Adds a type of asset.
   *
   * @param name not yet taken by another type
   * @param extensions without the dot, for {@link #typeFor}; a later type takes one over
   */
  public <T> AssetType<T> register(String name, Loader<T> loader, String... extensions) {
    main.checkOpen();
    AssetType<T> type = new AssetType<>(name, loader);
    if (typesByName.putIfAbsent(name, type) != null) {
      throw new IllegalArgumentException("There is already a type named \"" + name + "\".");
    }
    for (String extension : extensions) {
      typesByExtension.put(extension.toLowerCase(Locale.ROOT), type);
    }
    return type;
  }

  /** Returns the type for a file's extension, in any letter case; the longest that fits wins. */
  public Optional<AssetType<?>> typeFor(Path file) {
    String name = Objects.toString(file.getFileName(), "").toLowerCase(Locale.ROOT);
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      AssetType<?> type = typesByExtension.get(name.substring(dot + 1));
      if (type != null) {
        return Optional.of(type);
      }
    }
    return Optional.empty();
  }

  /** Requests an asset at normal priority, for a holder named "handle". */
  public <T> Handle<T> load(AssetId<T> id) {
    return load(id, UNNAMED);
  }

  /** Requests an asset at normal priority. */
  public <T> Handle<T> load(AssetId<T> id, String holder) {
    return load(id, holder, Priority.NORMAL);
  }

  /**
   * Requests an asset and returns at once. One that is loaded, loading or failed is shared, and not
   * read again.
   *
   * @param holder who wants it, as a status and the report of unclosed handles will say
   */
  public <T> Handle<T> load(AssetId<T> id, String holder, Priority priority) {
    main.checkOpen();
    return ledger.request(id, new Holder.Named(holder), Objects.requireNonNull(priority));
  }

  /**
   * Loads an asset, and all that it needs or streams, before it returns. It reads what is queued on
   * this thread and waits for what a worker has begun, whatever the backlog and also during a
   * pause. Other requesters are told at the next pump.
   *
   * @return a handle whose asset is ready
   * @throws LoadException if the asset fails, or the thread is interrupted while it waits
   */
  public <T> Handle<T> loadNow(AssetId<T> id, String holder) throws LoadException {
    main.checkOpen();
    main.checkOutsideLoader("loadNow");
    Handle<T> handle = load(id, holder);
    handle.awaitedNow = true;
    try {
      pipeline.settleWithDependencies(handle.entry);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    handle.awaitedNow = false;
    if (handle.ready().isPresent()) {
      return handle;
    }
    LoadException failure = handle.error().orElseGet(LoadException::cancelled);
    handle.close();
    throw failure;
  }

  /** Takes over an object built in code, under a fresh id. The type's loader will dispose it. */
  public <T> Handle<T> adopt(AssetType<T> type, T value, String holder) {
    main.checkOpen();
    AssetId<T> id;
    do {
      id = type.named("#" + ++adoptions);
    } while (ledger.find(id) != null);
    return adopt(id, value, holder);
  }

  /**
   * Takes over an object built in code, under a chosen id. The type's loader will dispose it.
   *
   * @throws IllegalStateException if something holds an asset with that id
   */
  public <T> Handle<T> adopt(AssetId<T> id, T value, String holder) {
    main.checkOpen();
    return ledger.adopt(id, Objects.requireNonNull(value), new Holder.Named(holder));
  }

  /** Begins a group of assets that load together. */
  public LoadGroup.Builder group(String name) {
    main.checkOpen();
    return new LoadGroup.Builder(main, ledger, pipeline, name);
  }

  /**
   * Returns an empty slot.
   *
   * @param owner told when the slot's asset is ready or has failed, and after each reload of it
   */
  public <T> Slot<T> slot(String holder, Consumer<? super Result<T>> owner) {
    main.checkOpen();
    return new Slot<>(this, main, holder, owner);
  }

  /** Returns an asset if it is ready. This starts nothing and holds nothing. */
  public <T> Optional<T> find(AssetId<T> id) {
    return entry(id).flatMap(AssetRecord::real);
  }

  /**
   * Reads an asset again. Handles and counts stay; holders see the old value until the new one is
   * ready, and keep it if the reload fails. A read that is under way is dropped.
   *
   * @return false if the asset is unknown or was adopted
   */
  public boolean reload(AssetId<?> id) {
    main.checkOpen();
    AssetRecord<?> entry = ledger.find(id);
    if (entry == null || entry.adopted) {
      return false;
    }
    entry.reloadWanted = true;
    ledger.restart(entry);
    return true;
  }

  /**
   * Queues a failed asset again.
   *
   * @return false if it is not a failed asset
   */
  public boolean retry(AssetId<?> id) {
    main.checkOpen();
    AssetRecord<?> entry = ledger.find(id);
    if (entry == null || entry.state() != AssetState.FAILED) {
      return false;
    }
    ledger.restart(entry);
    return true;
  }

  /** Puts a queued asset, or its queued dependencies, ahead of all others of their priority. */
  public void moveToFront(AssetId<?> id) {
    main.checkOpen();
    AssetRecord<?> entry = ledger.find(id);
    if (entry != null) {
      pipeline.moveToFront(entry);
    }
  }

  /** Starts no more reads, but for urgent ones. Those under way go on to their end. */
  public void pause() {
    main.checkOpen();
    workers.setPaused(true);
  }

  /** Ends a pause. */
  public void resume() {
    main.checkOpen();
    workers.setPaused(false);
    main.wake();
  }

  /** Returns whether the queue is paused. */
  public boolean isPaused() {
    main.check();
    return workers.paused();
  }

  /** Returns the number of workers, without the one that is kept for urgent loads. */
  public int workers() {
    main.check();
    return workers.count();
  }

  /** Changes the number of workers, as {@link Builder#workers}. No read is disturbed. */
  public void setWorkers(int count) {
    main.checkOpen();
    workers.setCount(atLeast(0, count));
    main.wake();
  }

  /** Returns how many threads are reading now, the one for urgent loads included. */
  public int busyWorkers() {
    main.check();
    return workers.busy();
  }

  /** Returns how many loads and reloads have not ended. */
  public int pending() {
    main.check();
    return ledger.pending();
  }

  /** Returns the memory of all current values, as their loaders measure it. */
  public long bytes() {
    main.check();
    return ledger.bytes();
  }

  /** Returns how much memory closing these handles would free, through dependencies too. */
  public long bytesFreedBy(Collection<? extends Handle<?>> handles) {
    main.check();
    return Graph.bytesFreedBy(handles);
  }

  /** Returns how much would be freed if every holder of an asset, but other assets, let it go. */
  public long bytesFreedByUnloading(AssetId<?> id) {
    return entry(id)
        .map(entry -> bytesFreedBy(entry.handles.stream().filter(h -> h.link == null).toList()))
        .orElse(0L);
  }

  /** Returns an asset's status; empty if it was never requested or has been freed. */
  public Optional<AssetStatus> status(AssetId<?> id) {
    return entry(id).map(AssetRecord::status);
  }

  /** Returns the status of every asset, oldest first. */
  public List<AssetStatus> snapshot() {
    main.check();
    return ledger.listed().stream().map(AssetRecord::status).toList();
  }

  /**
   * Has each pump end by passing on, in batches, the ids whose {@link #status} has changed or gone.
   *
   * @return what removes the listener
   */
  public Runnable onChange(Consumer<? super Set<AssetId<?>>> listener) {
    main.checkOpen();
    return changes.listen(listener);
  }

  /**
   * Frees what nobody holds, finishes what has been read, and calls back. With no workers it reads
   * too. It stops between two steps when the budget is spent, but always takes one, and never
   * waits. What a callback or a dispose throws is logged.
   *
   * @return whether there is more to do at once
   */
  public boolean pump(Duration budget) {
    main.check();
    main.checkOutsideLoader("pump");
    return !main.closed && pump.run(TimeUnit.NANOSECONDS.convert(budget));
  }

  /** Has the next pump run a short task, unless these assets close first. Safe for any thread. */
  public void post(Runnable task) {
    main.errands.add(task);
    main.wake();
  }

  /**
   * Keeps what would be disposed from now on until the returned callback runs. Run it on the main
   * thread at the frame's safe point, where nothing that was drawn is in use any more. {@link
   * #close} disposes whatever is left.
   */
  public Runnable deferDisposal() {
    main.checkOpen();
    ledger.deferDisposal();
    return () -> {
      main.check();
      main.checkOutsideLoader("the safe point");
      ledger.disposeDeferred();
    };
  }

  /**
   * Lets this user's Backlot attach its monitor to these assets, until they close. It listens on a
   * socket that only this user can reach, and on no network port.
   *
   * @param title by which Backlot lists this program
   * @throws IllegalStateException if this program has published a loader already
   */
  public void publish(String title) {
    main.checkOpen();
    publisher = new Publisher(title, this, main, ledger, pipeline, changes);
  }

  /**
   * Cancels every load, interrupts and joins the workers, and disposes every value. Handles that
   * are still open are named in the log and cancelled. Closing twice is harmless.
   */
  @Override
  public void close() {
    main.check();
    if (!main.closed) {
      main.checkOutsideLoader("close");
      if (publisher != null) {
        publisher.close();
      }
      pump.close();
    }
  }

  private <T> Optional<AssetRecord<T>> entry(AssetId<T> id) {
    main.check();
    return Optional.ofNullable(ledger.find(id));
  }

  private static int atLeast(int least, int number) {
    if (number < least) {
      throw new IllegalArgumentException("Expected at least " + least + ", not " + number + ".");
    }
    return number;
  }

  /** The settings of a loader. */
  public static final class Builder {
    private int workers = Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() - 1));
    private int backlog = 256;
    private Optional<Thread> mainThread = Optional.empty();
    private Runnable onPumpDue = () -> {};
    private Logger logger = System.getLogger(Assets.class.getName());
    private LongSupplier clock = System::nanoTime;

    private boolean traced;

    private Builder() {}

    /**
     * Has the report of unclosed handles name the line that took each. It slows requests, so it is
     * for debugging.
     */
    public Builder traceHandles() {
      traced = true;
      return this;
    }

    /**
     * Sets the number of threads that read; one more is kept for urgent loads. With 0 there is no
     * thread at all and the pump reads. The default is one less than the processors, from 1 to 4.
     */
    public Builder workers(int count) {
      workers = atLeast(0, count);
      return this;
    }

    /** Sets how many finished reads may wait for the pump before workers rest: 256 by default. */
    public Builder backlog(int reads) {
      backlog = atLeast(1, reads);
      return this;
    }

    /** Sets the main thread, which is otherwise the one that calls {@link #build}. */
    public Builder mainThread(Thread thread) {
      mainThread = Optional.of(thread);
      return this;
    }

    /**
     * Sets what is called when a pump becomes due, for a program that sleeps when idle. It is
     * called on any thread, at most once between two pumps, and must only arrange for a pump, not
     * run one.
     */
    public Builder onPumpDue(Runnable wake) {
      onPumpDue = wake;
      return this;
    }

    /**
     * Sets where unclosed handles, failures that nobody listens for and the exceptions of callbacks
     * are reported.
     */
    public Builder logger(Logger destination) {
      logger = destination;
      return this;
    }

    /** Sets the source of nanoseconds for budgets and timings. Any thread may read it. */
    public Builder clock(LongSupplier nanos) {
      clock = nanos;
      return this;
    }

    /** Starts the workers. */
    public Assets build() {
      return new Assets(this);
    }
  }
}
