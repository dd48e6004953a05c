package dev.backlot.cli;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Works on several items at once, and reports on them in their order. */
final class InOrder {
  private InOrder() {}

  /** Calls {@code work} on other threads, and {@code report} on this one. */
  static <T, R> void run(List<T> items, int threads, Function<T, R> work, Consumer<R> report) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      Queue<CompletableFuture<R>> results = new ArrayDeque<>();
      items.forEach(
          item -> results.add(CompletableFuture.supplyAsync(() -> work.apply(item), pool)));
      while (!results.isEmpty()) {
        report.accept(results.remove().join());
      }
    } finally {
      pool.shutdownNow();
    }
  }
}
