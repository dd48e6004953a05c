package dev.backlot.workspace.library;

import dev.backlot.base.Threads;
import dev.backlot.marks.Mark;
import dev.backlot.marks.MarkEditor;
import dev.backlot.marks.MarkStore;
import dev.backlot.marks.Marks;
import dev.backlot.workspace.loading.Signal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The user's marks for the main thread: read at once, edited in the background, with undo. */
public final class MarkBook implements AutoCloseable {
  private static final long POLL_MILLIS = 400;
  private static final long BACKUP_SECONDS = 60;
  private static final long CLOSE_SECONDS = 10;
  private static final int STEPS_KEPT = 100;

  final MarkStore store;
  private final Consumer<String> notices;
  private final Executor main;
  private final Signal changed;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Threads.named("backlot-marks"));
  private final Deque<Step> undone = new ConcurrentLinkedDeque<>();
  private final Deque<Step> done = new ConcurrentLinkedDeque<>();
  private final AtomicInteger waiting = new AtomicInteger();
  private volatile Marks marks = Marks.NONE;
  private volatile Optional<Instant> offer = Optional.empty();
  private volatile boolean loaded;
  private boolean started;

  /** One edit, by the words that the menu has for it. */
  private record Step(String name, List<Mark.Change> changes) {}

  /** Work on the store. */
  public interface Work {
    void run(MarkStore store) throws IOException;
  }

  public MarkBook(Path configFolder, Executor main, Consumer<String> notices) {
    store = new MarkStore(configFolder, notices);
    this.notices = notices;
    this.main = main;
    changed = new Signal(main);
    thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  /** Reads the marks, and from then on takes in what other windows and commands store. */
  public void start() {
    if (!started) {
      started = true;
      var unused =
          thread.scheduleWithFixedDelay(
              () -> perform(MarkStore::refresh), 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
      unused =
          thread.scheduleWithFixedDelay(
              () -> perform(MarkStore::backUp), BACKUP_SECONDS, BACKUP_SECONDS, TimeUnit.SECONDS);
    }
  }

  /** Safe for any thread. */
  public Marks marks() {
    return marks;
  }

  public Signal changed() {
    return changed;
  }

  public boolean isLoaded() {
    return loaded;
  }

  /** Tells whether the marks have been read, and every edit is stored. */
  public boolean isIdle() {
    return loaded && waiting.get() == 0;
  }

  /** Returns the time of the backup that a damaged database has left. */
  public Optional<Instant> offeredBackup() {
    return offer;
  }

  /** Makes an edit that can be undone. The edit itself is called on another thread. */
  public void edit(String name, Consumer<MarkEditor> edit) {
    later(
        store -> {
          List<Mark.Change> changes = store.edit(edit);
          if (!changes.isEmpty()) {
            undone.clear();
            done.push(new Step(name, changes));
            if (done.size() > STEPS_KEPT) {
              done.removeLast();
            }
          }
        });
  }

  public Optional<String> nextUndo() {
    return Optional.ofNullable(done.peek()).map(Step::name);
  }

  public Optional<String> nextRedo() {
    return Optional.ofNullable(undone.peek()).map(Step::name);
  }

  public void undo() {
    revert(done, undone);
  }

  public void redo() {
    revert(undone, done);
  }

  private void revert(Deque<Step> from, Deque<Step> to) {
    later(
        store -> {
          Step step = from.peek();
          if (step != null) {
            List<Mark.Change> changes = store.edit(editor -> editor.revert(step.changes()));
            from.pop();
            if (changes.isEmpty()) {
              notices.accept(
                  "“" + step.name() + "” was left alone: those marks have changed or moved since.");
            } else {
              to.push(new Step(step.name(), changes));
            }
          }
        });
  }

  /** Has earlier edits follow their files too, so that they can still be undone. */
  void moved(Map<Path, Path> moves) {
    later(
        store -> {
          for (Deque<Step> steps : List.of(done, undone)) {
            List<Step> before = List.copyOf(steps);
            steps.clear();
            before.forEach(
                step ->
                    steps.add(
                        new Step(
                            step.name(),
                            step.changes().stream().map(change -> change.moved(moves)).toList())));
          }
        });
  }

  /** Runs work after the edits that are waiting. A failure becomes a notice. */
  public void later(Work work) {
    waiting.incrementAndGet();
    changed.raise();
    thread.execute(
        () -> {
          perform(work);
          waiting.decrementAndGet();
          changed.raise();
        });
  }

  /** Calls back on the main thread once the edits that are waiting have been made. */
  public void then(Runnable action) {
    later(store -> main.execute(action));
  }

  private void perform(Work work) {
    try {
      work.run(store);
    } catch (IOException e) {
      notices.accept("" + e.getMessage());
    } catch (RuntimeException | LinkageError e) {
      notices.accept("Your marks cannot be read or saved.");
      Threads.report(e);
    }
    Optional<Instant> offered = store.offeredBackup();
    if (!loaded || store.marks() != marks || !offered.equals(offer)) {
      marks = store.marks();
      offer = offered;
      loaded = true;
      changed.raise();
    }
  }

  /** Waits for the edits that are not yet stored, and for the backup. */
  @Override
  public void close() {
    later(MarkStore::backUp);
    thread.shutdown();
    try {
      thread.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
