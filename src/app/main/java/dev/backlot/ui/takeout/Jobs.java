package dev.backlot.ui.takeout;

import dev.backlot.base.Disk;
import dev.backlot.base.Threads;
import dev.backlot.ui.common.Toasts;
import dev.backlot.ui.common.Widgets;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.concurrent.Task;
import javafx.geometry.Pos;
import javafx.scene.layout.StackPane;
import org.controlsfx.control.TaskProgressView;
import org.jspecify.annotations.Nullable;

/** Runs long jobs, each with a row that shows its progress and can cancel it. */
public final class Jobs implements AutoCloseable {
  private static final long CLOSE_SECONDS = 5;
  private static final double ROW_HEIGHT = 62;

  /** Lies over the panes, and is empty while no job runs. */
  public final StackPane view = new StackPane();

  private final ExecutorService threads =
      Executors.newCachedThreadPool(Threads.named("backlot-take-out"));
  private final Toasts toasts;
  private @Nullable TaskProgressView<Task<?>> rows;

  /** Work for another thread, which an interrupt cancels. */
  interface Work<T> {
    T run(Runnable step) throws IOException, InterruptedException;
  }

  public Jobs(Toasts toasts) {
    this.toasts = toasts;
    view.setPickOnBounds(false);
    view.setAlignment(Pos.BOTTOM_CENTER);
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
    AtomicInteger taken = new AtomicInteger();
    Task<Runnable> task =
        new Task<>() {
          @Override
          protected Runnable call() {
            updateTitle(title);
            updateProgress(0, 1);
            return attempt(title, work, () -> updateProgress(taken.incrementAndGet(), steps), done);
          }
        };
    rows().getTasks().add(task);
    threads.execute(
        () -> {
          // A task is cancelled at once, but its summary must wait for the work to stop.
          task.run();
          Platform.runLater(
              () -> {
                if (!threads.isShutdown()) {
                  (task.isCancelled() ? cancelled : task.getValue()).run();
                }
              });
        });
  }

  private TaskProgressView<Task<?>> rows() {
    if (rows == null) {
      rows = new TaskProgressView<>();
      rows.setFocusTraversable(false);
      rows.setMaxWidth(460);
      rows.maxHeightProperty().bind(Bindings.size(rows.getTasks()).multiply(ROW_HEIGHT));
      view.getChildren().add(Widgets.shownWhile(rows, Bindings.isNotEmpty(rows.getTasks())));
    }
    return rows;
  }

  private <T> Runnable attempt(String title, Work<T> work, Runnable step, Consumer<T> done) {
    try {
      T result = work.run(step);
      return () -> done.accept(result);
    } catch (IOException e) {
      return () -> toasts.warn(title + " failed", Disk.explain(e));
    } catch (InterruptedException e) {
      return () -> {};
    } catch (RuntimeException | Error e) {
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
