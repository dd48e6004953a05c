package dev.backlot.workspace.loading;

import dev.backlot.base.Threads;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** Work that any thread leaves for the main thread's next pump. */
public final class Inbox implements Executor {
  private final Queue<Runnable> work = new ConcurrentLinkedQueue<>();
  private final Runnable wake;

  /** Takes what arranges for a pump; it is called on any thread, and often. */
  public Inbox(Runnable wake) {
    this.wake = wake;
  }

  @Override
  public void execute(Runnable task) {
    work.add(task);
    wake.run();
  }

  void wake() {
    wake.run();
  }

  /** Runs at least one task, and more until the deadline. Returns whether some are left. */
  boolean drain(long deadlineNanos) {
    do {
      Runnable task = work.poll();
      if (task == null) {
        return false;
      }
      Threads.guarded(task);
    } while (System.nanoTime() - deadlineNanos < 0);
    return !work.isEmpty();
  }
}
