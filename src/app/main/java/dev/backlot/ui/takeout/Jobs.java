package dev.backlot.ui.takeout;

import dev.backlot.base.Disk;
import dev.backlot.base.Threads;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Toasts;
import dev.backlot.ui.common.Widgets;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Runs long jobs, each with a line that shows its progress and can cancel it. */
public final class Jobs extends VBox implements AutoCloseable {
  private static final long CLOSE_SECONDS = 5;

  /** No thread is used twice, so a late Cancel cannot reach another job. */
  private final ExecutorService threads =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          0,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Threads.named("backlot-take-out"));

  private final Toasts toasts;

  /** Work for another thread, which an interrupt cancels. */
  interface Work<T> {
    T run(Runnable step) throws IOException, InterruptedException;
  }

  public Jobs(Toasts toasts) {
    this.toasts = toasts;
  }

  /**
   * Calls back with the result, unless the work fails or is cancelled. The user is told of that.
   */
  <T> void run(String title, int steps, Work<T> work, Consumer<T> done) {
    run(
        title,
        steps,
        work,
        done,
        () -> toasts.inform("Cancelled", title + " has stopped. No file is left half-written."));
  }

  <T> void run(String title, int steps, Work<T> work, Consumer<T> done, Runnable cancelled) {
    ProgressBar bar = new ProgressBar(0);
    bar.setAccessibleText(title);
    HBox line = Widgets.styled(new HBox(new Label(title), bar, Widgets.spring()), "banner", "job");
    AtomicInteger taken = new AtomicInteger();
    AtomicBoolean due = new AtomicBoolean();
    Runnable step =
        () -> {
          taken.incrementAndGet();
          if (!due.getAndSet(true)) {
            Platform.runLater(
                () -> {
                  due.set(false);
                  bar.setProgress((double) taken.get() / steps);
                });
          }
        };
    AtomicBoolean stopped = new AtomicBoolean();
    CompletableFuture<Thread> thread = new CompletableFuture<>();
    line.getChildren()
        .add(
            new Action(
                    "Cancel: " + title,
                    Feather.X,
                    () -> {
                      stopped.set(true);
                      var unused = thread.thenAccept(Thread::interrupt);
                    })
                .button("Cancel"));
    getChildren().add(line);
    threads.execute(
        () -> {
          thread.complete(Thread.currentThread());
          Runnable ending = attempt(title, work, step, done);
          Platform.runLater(
              () -> {
                getChildren().remove(line);
                if (!threads.isShutdown()) {
                  (stopped.get() ? cancelled : ending).run();
                }
              });
        });
  }

  private <T> Runnable attempt(String title, Work<T> work, Runnable step, Consumer<T> done) {
    try {
      T result = work.run(step);
      return () -> done.accept(result);
    } catch (IOException e) {
      return () -> toasts.warn(title + " failed", Disk.explain(e));
    } catch (InterruptedException e) {
      return () -> {};
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      Threads.report(e);
      return () ->
          toasts.warn(
              title + " failed",
              e instanceof OutOfMemoryError
                  ? "There is too little memory."
                  : "Backlot failed on one of the files.");
    }
  }

  /** Cancels every job, and waits for them to clear their drafts away. */
  @Override
  public void close() {
    threads.shutdownNow();
    try {
      threads.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
