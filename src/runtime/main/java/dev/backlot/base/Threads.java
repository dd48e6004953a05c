package dev.backlot.base;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Background threads that have a name, never keep the program alive, and hide no fault. */
public final class Threads {
  private Threads() {}

  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Returns a pool that, once shut down, drops what it is given. */
  public static ExecutorService pool(String name, int size) {
    return new ThreadPoolExecutor(
        size,
        size,
        0,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        named(name),
        new ThreadPoolExecutor.DiscardPolicy());
  }

  /** Runs one step of a thread's work. A fault is reported, and costs that step alone. */
  public static void guarded(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      report(e);
    }
  }

  /** Passes on a fault that has been caught as if it had not been. */
  public static void report(Throwable fault) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, fault);
  }
}
