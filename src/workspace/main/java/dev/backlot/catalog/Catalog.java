package dev.backlot.catalog;

import dev.backlot.base.Disk;
import dev.backlot.base.FolderScan;
import dev.backlot.base.FolderWatch;
import dev.backlot.base.Location;
import dev.backlot.base.LockedFiles;
import dev.backlot.base.OperatingSystem;
import dev.backlot.base.Threads;
import dev.backlot.base.Watcher;
import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.problems.DuplicateFinder;
import dev.backlot.catalog.problems.Findings;
import dev.backlot.catalog.problems.UnusedTextures;
import dev.backlot.catalog.references.ProjectIndex;
import dev.backlot.catalog.scan.Contents;
import dev.backlot.catalog.scan.Indexer;
import dev.backlot.catalog.scan.Inventory;
import dev.backlot.catalog.scan.KnownFiles;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.system.MacWatcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder or a zip, kept true to the disk. One thread scans it and applies what the watch reports,
 * and publishes immutable {@link Contents} and {@link Findings}s. No method waits or reads the
 * disk.
 */
public final class Catalog implements AutoCloseable {
  private static final long FIRST_NEWS_NANOS = TimeUnit.MILLISECONDS.toNanos(8);
  private static final long FINDINGS_MILLIS = 150;

  private final Path root;
  private final HostCompiler compiler;
  private final FactCache facts;
  private final Listener listener;
  private final Inventory inventory;
  private final Indexer indexer;
  private final AtomicBoolean findingsDue = new AtomicBoolean();
  private final AtomicBoolean outOfWatches = new AtomicBoolean();
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Threads.named("backlot-catalog"));
  private final KnownFiles known;
  private final Set<Path> locked = new HashSet<>();
  private volatile Contents contents;
  private volatile boolean judged;
  private volatile long lastFindings = System.nanoTime() - TimeUnit.MINUTES.toNanos(1);
  private long nextNews;
  private boolean hadAssets;
  private boolean remembering;
  private boolean rememberedWhole;
  private volatile Findings findings = Findings.EMPTY;
  private volatile @Nullable FolderWatch watch;

  /** Hears of changes, on the catalog's threads. */
  public interface Listener {
    /** There are new contents, or new findings. */
    void updated();

    /** These files or folders were written, added or removed. */
    void changedOnDisk(Set<Path> paths);

    void notice(String message);
  }

  /** Begins to scan an absolute, normalized folder. */
  public Catalog(Path root, HostCompiler compiler, FactCache facts, Listener listener) {
    this(
        root,
        compiler,
        facts,
        listener,
        () ->
            OperatingSystem.CURRENT == OperatingSystem.MAC && Files.isDirectory(root)
                ? MacWatcher.open()
                : Watcher.open(root.getFileSystem()));
  }

  interface Watches {
    Watcher open() throws IOException;
  }

  Catalog(Path root, HostCompiler compiler, FactCache facts, Listener listener, Watches watches) {
    this.root = root;
    this.compiler = compiler;
    this.facts = facts;
    this.listener = listener;
    inventory = new Inventory(root);
    known = new KnownFiles(compiler.cache(), root);
    contents = inventory.contents(true, false);
    indexer =
        new Indexer(
            root,
            facts,
            new DuplicateFinder(compiler.cache()),
            () -> contents.entries(),
            file -> inventory.find(file).map(CatalogEntry::path).orElse(file),
            this::updateFindingsSoon);
    later(0, () -> firstScan(watches));
  }

  public Path root() {
    return root;
  }

  public Contents contents() {
    return contents;
  }

  public Findings findings() {
    return findings;
  }

  /** Returns what the files of an engine's project name, as far as they have been read. */
  public Optional<ProjectIndex> project() {
    return indexer.project();
  }

  public Optional<CatalogEntry> find(Path file) {
    return inventory.find(file);
  }

  /**
   * Returns how many of the assets found so far have no facts yet. The last counts until the unused
   * textures are known.
   */
  public int unread() {
    return Math.max(
        judged || contents.entries().isEmpty() ? 0 : 1,
        contents.entries().size() - findings.known());
  }

  /** Returns how many of the assets found so far have no appearance yet. */
  public int undescribed() {
    return Math.max(0, contents.entries().size() - findings.described());
  }

  /**
   * Looks again at the models around the root, which nothing watches, if that could save a texture.
   */
  public void judgeUseAgain() {
    later(
        0,
        () -> {
          if (indexer.unused().filter(unused -> !unused.entries().isEmpty()).isPresent()) {
            indexer.project().ifPresent(project -> project.changed(List.of(project.area())));
            indexer.wake();
          }
        });
  }

  /** Says that an entry has learnt its facts from someone else. */
  public void learnt() {
    updateFindingsSoon();
  }

  /** Keeps its listing in the cache from now on, as a root of the library does. */
  public void remember() {
    later(
        0,
        () -> {
          remembering = true;
          keepListing();
        });
  }

  private void keepListing() {
    if (remembering && !rememberedWhole && !contents.scanning() && !contents.away()) {
      rememberedWhole = true;
      known.write(contents.entries());
    }
  }

  /** Keeps background compiles from starting, or lets them. */
  public void setResting(boolean resting) {
    indexer.setResting(resting);
  }

  /** Looks again at the assets that may use these files, which have changed outside the root. */
  public void changedElsewhere(Set<Path> paths) {
    later(
        0,
        () -> {
          indexer.project().ifPresent(project -> project.changed(paths));
          if (forgetStaleFacts(paths) || (paths.isEmpty() && !contents.scanning())) {
            publish(false);
          }
        });
  }

  /** Looks at these files or folders again, as if the watch had reported them. */
  public void refresh(Set<Path> paths) {
    later(0, () -> apply(paths));
  }

  private void addAndTell(AssetFile file, long started) {
    inventory.add(file);
    long elapsed = System.nanoTime() - started;
    if (elapsed > Math.max(FIRST_NEWS_NANOS, nextNews)) {
      // Publishing costs more as the list grows, so it is done ever less often.
      nextNews = elapsed + Math.min(2 * elapsed, TimeUnit.SECONDS.toNanos(1));
      publish(true);
    }
  }

  private void firstScan(Watches watches) {
    long started = System.nanoTime();
    try {
      FolderWatch opened = new FolderWatch(watches.open(), this::refresh);
      watch = opened;
      opened.anchor(root);
    } catch (IOException e) {
      noteOutOfWatches();
    }
    Threads.guarded(() -> known.read().forEach(file -> addAndTell(file, started)));
    hadAssets = !inventory.isEmpty();
    if (hadAssets) {
      publish(true);
      int before = contents.entries().size();
      rememberedWhole = rescan(Set.of(root)).size() == 1 && inventory.size() == before;
    } else {
      scan(root, file -> addAndTell(file, started));
    }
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
                AssetFile.of(file, AssetKind.of(file, compiler).orElseThrow(), attributes));
          }

          @Override
          public void waiting() {
            if (contents.scanning() && contents.entries().size() < inventory.size()) {
              publish(true);
            }
          }

          @Override
          public boolean entersZips() {
            return true;
          }

          @Override
          public void closedArchive(Path file, BasicFileAttributes attributes, String advice) {
            if (file.equals(root)) {
              unreadable(file, advice);
            } else {
              found.accept(AssetFile.of(file, AssetKind.ARCHIVE, attributes));
            }
          }

          @Override
          public void unreadable(Path path, String reason) {
            inventory.addUnreadable(path, reason);
          }

          @Override
          public void folder(Path folder) {
            watch(folder);
          }
        });
  }

  private void apply(Set<Path> reported) {
    // The watch on a zip's folder also tells of its neighbours, which are nothing to this root.
    Set<Path> paths =
        reported.stream()
            .filter(path -> path.startsWith(root) || root.startsWith(path))
            .map(path -> root.startsWith(path) ? root : path)
            .collect(Collectors.toSet());
    if (!paths.isEmpty()) {
      compiler.filesChanged();
      indexer.project().ifPresent(project -> project.changed(paths));
      listener.changedOnDisk(paths);
      forgetStaleFacts(rescan(paths));
      rememberedWhole &= !paths.contains(root);
      publish(false);
    }
  }

  /** Returns the paths, and the files below them that are new or have changed. */
  private Set<Path> rescan(Set<Path> paths) {
    Set<Path> changed = new HashSet<>(paths);
    Set<Path> seen = new HashSet<>();
    Set<Path> wanted =
        paths.stream()
            .filter(path -> path.equals(root) || !FolderScan.ignored(path))
            .collect(Collectors.toSet());
    inventory.forgetUnreadable(paths);
    for (Path path : wanted) {
      // In a new zip, a file may be another one with the same size and time.
      boolean zip = !contents.scanning() && Location.archiveOf(path).isPresent();
      scan(
          path,
          file -> {
            seen.add(file.path());
            boolean added = inventory.find(file.path()).isEmpty();
            CatalogEntry entry = inventory.add(file);
            if (added || zip || paths.contains(file.path()) || !entry.file().equals(file)) {
              entry.changed(file);
              changed.add(file.path());
            }
          });
    }
    inventory.prune(wanted, seen);
    return changed;
  }

  private boolean forgetStaleFacts(Set<Path> changed) {
    boolean any = false;
    for (CatalogEntry entry : contents.entries()) {
      if (entry.facts().filter(was -> isStale(entry, was, changed)).isPresent()) {
        entry.changed(entry.file());
        any = true;
      }
    }
    return any;
  }

  /** Tells whether an asset that was not itself written may now read or look different. */
  private boolean isStale(CatalogEntry entry, Facts was, Set<Path> changed) {
    // A failure may be for want of a program that has since been named.
    boolean unsure = changed.isEmpty() && was instanceof Facts.Failed;
    for (Reference reference : was.references()) {
      Path found = reference.found();
      if (found != null && Inventory.isAtOrBelow(found, changed)) {
        return true;
      }
      unsure |= found == null || reference.guessed() || reference.outside() != null;
    }
    // A sidecar that appears changes the model that it is named after.
    unsure |=
        Stream.of(".meta", ".import")
            .anyMatch(ending -> changed.contains(Path.of(entry.path() + ending)));
    return unsure && !facts.remembered(entry.path()).equals(Optional.of(was));
  }

  private void publish(boolean scanning) {
    hadAssets |= !contents.entries().isEmpty();
    // A drive that is away may leave an empty folder where it was mounted.
    boolean away =
        !scanning
            && (!Location.exists(root)
                || (hadAssets
                    && inventory.isEmpty()
                    && Files.isDirectory(root)
                    && Disk.list(root).isEmpty()));
    contents = inventory.contents(scanning, away);
    listener.updated();
    if (!scanning) {
      keepListing();
      indexer.wake();
      updateFindingsSoon();
    }
  }

  private void updateFindingsSoon() {
    if (!findingsDue.getAndSet(true)) {
      // Every entry is looked at, so a large folder rests longer, and leaves the cores to searches.
      long rested = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastFindings);
      later(
          FINDINGS_MILLIS + Math.max(0, contents.entries().size() / 20 - rested),
          this::updateFindings);
    }
  }

  private void updateFindings() {
    findingsDue.set(false);
    Contents now = contents;
    Optional<UnusedTextures> unused = indexer.unused();
    findings =
        new Findings(
            now.entries(),
            now.unreadable(),
            unused.orElse(UnusedTextures.NONE),
            CatalogEntry::relativePath);
    lastFindings = System.nanoTime();
    judged = unused.isPresent();
    retryLocked(now.entries());
    if (unread() + undescribed() > 0 && !now.scanning()) {
      // A load that has given a model new facts leaves its textures to be weighed.
      indexer.goRoundAgain();
    }
    listener.updated();
  }

  /** No event tells when another program lets go of a file. */
  private void retryLocked(List<CatalogEntry> entries) {
    for (CatalogEntry entry : entries) {
      if (entry.facts().orElse(null) instanceof Facts.Failed failed
          && LockedFiles.isReason(failed.reason())
          && locked.add(entry.path())) {
        List<Path> files = new ArrayList<>(List.of(entry.path()));
        failed
            .references()
            .forEach(reference -> Optional.ofNullable(reference.found()).ifPresent(files::add));
        refreshOnceFree(files);
      }
    }
  }

  private void refreshOnceFree(List<Path> files) {
    later(
        LockedFiles.RETRY_MILLIS,
        () -> {
          if (files.stream().anyMatch(LockedFiles::isLocked)) {
            refreshOnceFree(files);
          } else {
            locked.remove(files.get(0));
            apply(Set.of(files.get(0)));
          }
        });
  }

  private void watch(Path folder) {
    FolderWatch current = watch;
    try {
      if (current != null && !outOfWatches.get()) {
        current.add(folder);
      }
    } catch (IOException e) {
      noteOutOfWatches();
    }
  }

  private void noteOutOfWatches() {
    if (!outOfWatches.getAndSet(true)) {
      listener.notice(FolderWatch.OUT_OF_WATCHES);
    }
  }

  private void later(long millis, Runnable work) {
    try {
      var unused = thread.schedule(() -> Threads.guarded(work), millis, TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException e) {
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
