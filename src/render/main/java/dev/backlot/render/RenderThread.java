package dev.backlot.render;

import dev.backlot.base.Threads;
import dev.backlot.format.Storage;
import dev.backlot.render.gl.GlContext;
import dev.backlot.render.gl.GpuUsage;
import dev.backlot.render.pass.Painter;
import dev.backlot.render.scene.RenderException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The thread that owns the context, and its two queues. */
final class RenderThread implements AutoCloseable {
  private static final long CLOSE_MILLIS = 2000;
  private static final long PUMP_MILLIS = 100;

  private final Deque<Job<?>> urgent = new ArrayDeque<>();
  private final Deque<Job<?>> later = new ArrayDeque<>();
  private final Thread thread;
  private volatile boolean closed;
  private volatile GpuUsage usage = GpuUsage.NONE;

  private record Job<T>(Function<Painter, T> work, CompletableFuture<T> result, boolean repeated) {}

  RenderThread(Supplier<GlContext> context) {
    thread = Threads.named("backlot-render").newThread(() -> run(context));
  }

  /** Opens the context now, and not for the first job. */
  synchronized void start() {
    if (thread.getState() == Thread.State.NEW && !closed) {
      thread.start();
    }
  }

  <T> CompletableFuture<T> urgent(Function<Painter, T> work) {
    return add(urgent, work);
  }

  <T> CompletableFuture<T> later(Function<Painter, T> work) {
    return add(later, work);
  }

  /** Never fails: with no context, nothing was held. */
  CompletableFuture<Void> forget(Storage storage) {
    return urgent(painter -> painter.forget(storage))
        .exceptionally(failure -> false)
        .thenAccept(held -> {});
  }

  GpuUsage usage() {
    return usage;
  }

  private synchronized <T> CompletableFuture<T> add(
      Deque<Job<?>> queue, Function<Painter, T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    if (closed) {
      result.cancel(false);
    } else {
      queue.add(new Job<>(work, result, false));
      start();
      notifyAll();
    }
    return result;
  }

  /** Returns null once the thread is closed and both queues are empty. */
  private @Nullable Job<?> take(BooleanSupplier pump) {
    while (true) {
      long millis = pump.getAsBoolean() ? PUMP_MILLIS : 0;
      synchronized (this) {
        if (!urgent.isEmpty() || !later.isEmpty() || closed) {
          return urgent.isEmpty() ? later.poll() : urgent.poll();
        }
        try {
          wait(millis);
        } catch (InterruptedException e) {
          closed = true;
        }
      }
    }
  }

  private void run(Supplier<GlContext> opener) {
    try {
      while (serveUntilLost(opener)) {
        usage = GpuUsage.NONE;
      }
    } catch (RuntimeException | LinkageError e) {
      for (Job<?> job = take(() -> false); job != null; job = take(() -> false)) {
        job.result.completeExceptionally(e);
      }
    } finally {
      usage = GpuUsage.NONE;
    }
  }

  /** Does jobs in one context. Returns true if that was lost, and false if the thread is closed. */
  private boolean serveUntilLost(Supplier<GlContext> opener) {
    try (GlContext context = opener.get();
        Painter painter = new Painter(() -> closed)) {
      for (Job<?> job = take(context::pump); job != null; job = take(context::pump)) {
        Runnable report = perform(job, painter);
        if (context.isLost()) {
          repeat(job);
          return true;
        }
        report.run();
      }
    }
    return false;
  }

  /** A job that loses a second context is likely the cause, and must not reset the GPU forever. */
  private synchronized <T> void repeat(Job<T> job) {
    if (job.repeated) {
      job.result.completeExceptionally(
          new RenderException("The graphics driver was reset twice while drawing this."));
    } else {
      urgent.addFirst(new Job<>(job.work, job.result, true));
    }
  }

  /** Returns what completes the job's future. */
  private <T> Runnable perform(Job<T> job, Painter painter) {
    if (closed || job.result.isDone()) {
      return () -> job.result.cancel(false);
    }
    try {
      T value;
      try {
        value = job.work.apply(painter);
      } finally {
        usage = painter.tidy();
      }
      return () -> job.result.complete(value);
    } catch (OutOfMemoryError e) {
      return () ->
          job.result.completeExceptionally(
              new RenderException("There is not enough memory to draw this.", e));
    } catch (RuntimeException | Error e) {
      return () -> job.result.completeExceptionally(e);
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    try {
      // A process that exits while the driver is still at work can crash in its exit handlers.
      thread.join(CLOSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
