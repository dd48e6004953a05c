package dev.backlot.catalog;

import dev.backlot.base.FolderScan;
import dev.backlot.base.Threads;
import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.problems.DuplicateFinder;
import dev.backlot.catalog.problems.Survey;
import dev.backlot.catalog.scan.Contents;
import dev.backlot.catalog.scan.FolderWatch;
import dev.backlot.catalog.scan.Indexer;
import dev.backlot.catalog.scan.Inventory;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.ResourceCompiler;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An open folder, kept true to the disk. One thread scans it and applies what the watch reports,
 * and publishes immutable {@link Contents} and {@link Survey}s. No method waits or reads the disk.
 */
public final class Catalog implements AutoCloseable {
  private static final long FIRST_NEWS_NANOS = TimeUnit.MILLISECONDS.toNanos(8);
  private static final long SURVEY_MILLIS = 150;

  private final Path root;
  private final ResourceCompiler compiler;
  private final FactCache facts;
  private final Listener listener;
  private final Inventory inventory;
  private final Indexer indexer;
  private final AtomicBoolean surveyDue = new AtomicBoolean();
  private final AtomicBoolean outOfWatches = new AtomicBoolean();
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Threads.named("backlot-catalog"));
  private volatile Contents contents;
  private volatile Survey survey = Survey.EMPTY;
  private volatile @Nullable FolderWatch watch;

  /** Hears of changes, on the catalog's threads. */
  public interface Listener {
    /** There are new contents, or a new survey. */
    void updated();

    /** These files or folders were written, added or removed. */
    void changedOnDisk(Set<Path> paths);

    void notice(String message);
  }

  /** Begins to scan an absolute, normalized folder. */
  public Catalog(Path root, ResourceCompiler compiler, FactCache facts, Listener listener) {
    this(root, compiler, facts, listener, root.getFileSystem()::newWatchService);
  }

  interface Watches {
    WatchService open() throws IOException;
  }

  Catalog(
      Path root, ResourceCompiler compiler, FactCache facts, Listener listener, Watches watches) {
    this.root = root;
    this.compiler = compiler;
    this.facts = facts;
    this.listener = listener;
    inventory = new Inventory(root);
    contents = inventory.contents(true);
    indexer =
        new Indexer(
            facts,
            new DuplicateFinder(compiler.cache()),
            () -> contents.entries(),
            this::surveySoon);
    later(0, () -> firstScan(watches));
  }

  public Path root() {
    return root;
  }

  public Contents contents() {
    return contents;
  }

  public Survey survey() {
    return survey;
  }

  public Optional<CatalogEntry> find(Path file) {
    return inventory.find(file);
  }

  /** Names a file from the open folder if it is below it, and otherwise in full. */
  public String shorten(Path file) {
    return (file.startsWith(root) && !file.equals(root) ? root.relativize(file) : file).toString();
  }

  /** Returns how many of the assets found so far have no facts yet. */
  public int unread() {
    return Math.max(0, contents.entries().size() - survey.known());
  }

  /** Takes facts that were read at the given {@link CatalogEntry#revision}. */
  public void learn(CatalogEntry entry, Facts known, int revision) {
    entry.learn(known, revision);
    surveySoon();
  }

  /** Keeps background compiles from starting, or lets them. */
  public void setResting(boolean resting) {
    indexer.setResting(resting);
  }

  /** Also reports changes in these folders, which may be outside the open one. */
  public void watchAlso(Collection<Path> folders) {
    later(0, () -> folders.forEach(this::watchAlso));
  }

  private void watchAlso(Path folder) {
    FolderWatch current = watch;
    if (folder.normalize().startsWith(root)) {
      watch(folder, false);
    } else if (current != null) {
      current.anchor(folder.normalize());
    }
  }

  /** Looks at these files or folders again, as if the watch had reported them. */
  public void refresh(Set<Path> paths) {
    later(0, () -> apply(paths));
  }

  private void firstScan(Watches watches) {
    try {
      FolderWatch opened = new FolderWatch(watches.open(), this::refresh);
      watch = opened;
      opened.anchor(root);
    } catch (IOException e) {
      noteOutOfWatches();
    }
    long start = System.nanoTime();
    long[] nextNews = {FIRST_NEWS_NANOS};
    scan(
        root,
        file -> {
          inventory.add(file);
          long elapsed = System.nanoTime() - start;
          if (elapsed > nextNews[0]) {
            // Publishing costs more as the list grows, so it is done ever less often.
            nextNews[0] = elapsed + Math.min(2 * elapsed, TimeUnit.SECONDS.toNanos(1));
            publish(true);
          }
        });
    publish(false);
    if (thread.isShutdown()) {
      closeWatch();
    }
  }

  private void scan(Path start, Consumer<AssetFile> found) {
    FolderScan.scan(
        start,
        name -> AssetKind.of(name, compiler).isPresent(),
        new FolderScan.Visitor() {
          @Override
          public void file(Path file, BasicFileAttributes attributes) {
            found.accept(
                new AssetFile(
                    file,
                    AssetKind.of(file, compiler).orElseThrow(),
                    attributes.size(),
                    attributes.lastModifiedTime().toMillis()));
          }

          @Override
          public void unreadable(Path path, String reason) {
            inventory.addUnreadable(path, reason);
          }

          @Override
          public void folder(Path folder) {
            watch(folder, true);
          }
        });
  }

  private void apply(Set<Path> paths) {
    listener.changedOnDisk(paths);
    Set<Path> changed = new HashSet<>(paths);
    Set<Path> seen = new HashSet<>();
    List<Path> inside =
        paths.stream().filter(path -> path.startsWith(root) && !FolderScan.ignored(path)).toList();
    inventory.forgetUnreadable(paths);
    for (Path path : inside) {
      scan(
          path,
          file -> {
            seen.add(file.path());
            CatalogEntry entry = inventory.add(file);
            if (paths.contains(file.path()) || !entry.file().equals(file)) {
              entry.changed(file);
              changed.add(file.path());
            }
          });
    }
    inventory.prune(Set.copyOf(inside), seen);
    for (CatalogEntry entry : contents.entries()) {
      if (entry.facts().filter(known -> isStale(entry, known, changed)).isPresent()) {
        entry.changed(entry.file());
      }
    }
    publish(false);
  }

  /** Tells whether an asset that was not itself written may now read or look different. */
  private boolean isStale(CatalogEntry entry, Facts known, Set<Path> changed) {
    boolean unsure = false;
    for (Reference reference : known.references()) {
      Path found = reference.found();
      if (found != null && Inventory.isAtOrBelow(found, changed)) {
        return true;
      }
      unsure |= found == null || reference.guessed();
    }
    return unsure && !facts.remembered(entry.path()).equals(Optional.of(known));
  }

  private void publish(boolean scanning) {
    contents = inventory.contents(scanning);
    listener.updated();
    if (!scanning) {
      indexer.wake();
      surveySoon();
    }
  }

  private void surveySoon() {
    if (!surveyDue.getAndSet(true)) {
      // A survey looks at every entry, so a large folder is surveyed less often.
      later(SURVEY_MILLIS + contents.entries().size() / 100, this::takeSurvey);
    }
  }

  private void takeSurvey() {
    surveyDue.set(false);
    Contents now = contents;
    survey =
        new Survey(now.entries(), now.unreadable(), !now.scanning(), CatalogEntry::relativePath);
    listener.updated();
  }

  private void watch(Path folder, boolean scanned) {
    FolderWatch current = watch;
    try {
      if (current != null && !outOfWatches.get()) {
        current.add(folder, scanned);
      }
    } catch (IOException e) {
      noteOutOfWatches();
    }
  }

  private void noteOutOfWatches() {
    if (outOfWatches.getAndSet(true)) {
      return;
    }
    listener.notice(
        "The system will watch no more folders, so some changes will not show by themselves. Use"
            + " File > Rescan folder, or on Linux raise the fs.inotify limits.");
  }

  private void later(long millis, Runnable work) {
    try {
      var unused = thread.schedule(() -> Threads.guarded(work), millis, TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException closed) {
      // Nobody is listening any more.
    }
  }

  private void closeWatch() {
    FolderWatch current = watch;
    if (current != null) {
      current.close();
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
    indexer.close();
    closeWatch();
  }
}
