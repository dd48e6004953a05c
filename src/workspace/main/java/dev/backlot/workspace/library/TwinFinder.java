package dev.backlot.workspace.library;

import dev.backlot.base.Threads;
import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.search.Twins;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Keeps the library's twins up to date, on a thread of its own. */
final class TwinFinder implements AutoCloseable {
  private static final long PAUSE_MILLIS = 200;

  private final Supplier<List<Catalog>> catalogs;
  private final Runnable onFound;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Threads.named("backlot-twins"));
  private final AtomicBoolean due = new AtomicBoolean();
  private volatile Twins twins = Twins.NONE;
  private volatile List<Object> seen = List.of();
  private volatile int described;

  TwinFinder(Supplier<List<Catalog>> catalogs, Runnable onFound) {
    this.catalogs = catalogs;
    this.onFound = onFound;
    thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  Twins twins() {
    return twins;
  }

  /** Tells whether the twins are those of the catalogs as they are now. */
  boolean isCurrent() {
    return seen.equals(findingsOf(catalogs.get()));
  }

  private static List<Object> findingsOf(List<Catalog> catalogs) {
    return catalogs.stream().map(catalog -> catalog.findings().identity()).toList();
  }

  /**
   * Call whenever the catalogs may have learnt something. A large library is looked at less often.
   */
  void check() {
    if (!isCurrent() && !due.getAndSet(true)) {
      var unused =
          thread.schedule(
              () -> Threads.guarded(this::look),
              PAUSE_MILLIS + described / 10,
              TimeUnit.MILLISECONDS);
    }
  }

  private void look() {
    due.set(false);
    List<Catalog> now = catalogs.get();
    List<Object> findings = findingsOf(now);
    described = now.stream().mapToInt(catalog -> catalog.findings().described()).sum();
    twins =
        Twins.among(
            now.stream().flatMap(catalog -> catalog.contents().entries().stream()).toList());
    seen = findings;
    onFound.run();
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
