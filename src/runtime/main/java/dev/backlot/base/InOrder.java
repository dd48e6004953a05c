package dev.backlot.base;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Works on several items at once, and reports on them in their order. */
public final class InOrder {
  private InOrder() {}

  /** Work on one item that reads or writes. */
  public interface Work<T> {
    void run(T item) throws IOException;
  }

  /** Works on each item, and fails as the first that fails does. */
  public static <T> void each(List<T> items, int threads, Work<T> work) throws IOException {
    Function<T, T> unchecked =
        item -> {
          try {
            work.run(item);
            return item;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try {
      run(items, threads, unchecked, done -> {});
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failed) {
        throw failed.getCause();
      } else if (e.getCause() instanceof Error fatal) {
        throw fatal;
      }
      throw e.getCause() instanceof RuntimeException fault ? fault : e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /**
   * Calls {@code work} on other threads, and {@code report} on this one. An interrupt ends both.
   */
  public static <T, R> void run(List<T> items, int threads, Function<T, R> work, Consumer<R> report)
      throws InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      Queue<Future<R>> results = new ArrayDeque<>();
      items.forEach(item -> results.add(pool.submit(() -> work.apply(item))));
      while (!results.isEmpty()) {
        report.accept(results.remove().get());
      }
    } catch (ExecutionException e) {
      throw new CompletionException(e.getCause());
    } finally {
      pool.shutdownNow();
      pool.awaitTermination(1, TimeUnit.MINUTES);
    }
  }
}
