package dev.backlot.asset;

import java.lang.System.Logger;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/** Who may call, what waits for the pump, and the way into code that is not ours. */
final class MainThread {
  final LongSupplier clock;

  /**
   * Attempts with news. Workers add to it; all else here but {@link #wake} is the main thread's.
   */
  final Queue<Attempt<?>> inbox = new ConcurrentLinkedQueue<>();

  /** What other threads want done here. */
  final Queue<Runnable> errands = new ConcurrentLinkedQueue<>();

  final Queue<Runnable> callbacks = new ArrayDeque<>();

  /** Whether the main thread is standing in for a worker, and so must be refused like one. */
  boolean reading;

  boolean closed;

  private final Thread thread;
  private final Runnable onPumpDue;
  private final Logger logger;
  private final AtomicBoolean awake = new AtomicBoolean();
  private int loaderDepth;

  MainThread(Thread thread, Runnable onPumpDue, Logger logger, LongSupplier clock) {
    this.thread = thread;
    this.onPumpDue = onPumpDue;
    this.logger = logger;
    this.clock = clock;
  }

  void check() {
    if (!Thread.currentThread().equals(thread)) {
      throw new IllegalStateException(
          "Only the main thread, \"%s\", may call this, not \"%s\". A loader uses its LoadContext."
              .formatted(thread.getName(), Thread.currentThread().getName()));
    }
    if (reading) {
      throw new IllegalStateException(
          "Only the main thread may call this, not a loader's read. A loader uses its LoadContext.");
    }
  }

  void checkOpen() {
    check();
    if (closed) {
      throw new IllegalStateException("These assets are closed.");
    }
  }

  /** Refuses a call that would run loaders, or wait for them, from inside one. */
  void checkOutsideLoader(String call) {
    if (loaderDepth > 0) {
      throw new IllegalStateException(
          "A loader's prepare, finish or dispose may not call " + call + ".");
    }
  }

  /** Runs those that are there now. What they add waits for the next pump. */
  void runErrands() {
    for (int left = errands.size(); left > 0 && !closed; left--) {
      guard("A task", "the pump", errands.remove());
    }
  }

  void later(Runnable callback) {
    callbacks.add(callback);
    wake();
  }

  /** Says that a pump is due, unless that has been said since the last one. Any thread. */
  void wake() {
    if (!awake.get() && !awake.getAndSet(true)) {
      guard("The wake-up callback", "the pump", onPumpDue);
    }
  }

  /** Whoever passes false must then look for work, which may have come while this was true. */
  void setAwake(boolean value) {
    awake.set(value);
  }

  void guard(String what, Object subject, Runnable code) {
    try {
      code.run();
    } catch (Throwable thrown) {
      logger.log(Logger.Level.ERROR, what + " threw, for " + subject + ".", thrown);
    }
  }

  void inLoader(String what, AssetId<?> id, Runnable code) {
    loaderDepth++;
    guard(what, id, code);
    loaderDepth--;
  }

  void warn(String message) {
    logger.log(Logger.Level.WARNING, message);
  }
}
