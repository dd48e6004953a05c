package dev.backlot.workspace.library;

import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.Location;
import dev.backlot.base.Threads;
import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Listing;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.marks.MarkFollower;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Looks after the marked files on a thread of its own: follows them, and lists those in no root.
 */
final class MarkedFiles implements AutoCloseable {
  /** A save by delete and rename must not look like a move, and one move comes as two reports. */
  private static final long SETTLE_MILLIS = 250;

  private final HostCompiler compiler;
  private final MarkBook book;
  private final MarkFollower follower;
  private final Supplier<LibraryView> view;
  private final Runnable onLooseChange;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Threads.named("backlot-follow"));
  private final AtomicBoolean due = new AtomicBoolean();
  private volatile Map<Path, CatalogEntry> loose = Map.of();
  private int lookedAt = -1;

  MarkedFiles(
      HostCompiler compiler, MarkBook book, Supplier<LibraryView> view, Runnable onLooseChange) {
    this.compiler = compiler;
    this.book = book;
    this.view = view;
    this.onLooseChange = onLooseChange;
    follower =
        new MarkFollower(
            book.store, new FileDigests(compiler.cache()::read, compiler.cache()::write));
    thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  Map<Path, CatalogEntry> loose() {
    return loose;
  }

  /** Call whenever the marks or the listings may have changed; it does nothing unless they have. */
  void check(int edition) {
    if (edition != lookedAt) {
      lookedAt = edition;
      checkAnyway();
    }
  }

  void checkAnyway() {
    if (!due.getAndSet(true)) {
      var unused =
          thread.schedule(() -> Threads.guarded(this::look), SETTLE_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private void look() {
    due.set(false);
    LibraryView now = view.get();
    listLoose(now);
    List<Catalog> catalogs = now.catalogsOf(Place.FAVOURITES);
    if (now.marks().files().isEmpty()) {
      return;
    }
    boolean whole = catalogs.stream().noneMatch(catalog -> catalog.contents().scanning());
    List<MarkFollower.Listed> listed =
        Stream.concat(
                catalogs.stream().flatMap(catalog -> catalog.contents().entries().stream()),
                loose.values().stream())
            .filter(
                entry ->
                    whole
                        || (now.marks().files().contains(entry.path())
                            && !now.marks().knows(entry.path())))
            .map(entry -> entry.file().listed())
            .toList();
    try {
      Map<Path, Path> moves =
          !whole
              ? Map.of()
              : follower.findMoved(
                  listed,
                  now.catalogs().values().stream()
                      .filter(
                          catalog ->
                              catalog.contents().away() || catalog.contents().entries().isEmpty())
                      .map(Catalog::root)
                      .toList());
      if (!moves.isEmpty()) {
        book.moved(moves);
      }
      follower.remember(listed);
    } catch (IOException e) {
      book.later(
          store -> {
            throw e;
          });
    }
  }

  private void listLoose(LibraryView now) {
    Map<Path, CatalogEntry> found = new TreeMap<>();
    boolean changed = false;
    for (Path path :
        Stream.concat(
                now.marks().files().stream(), now.groups().values().stream().flatMap(Set::stream))
            .toList()) {
      if (now.catalogs().keySet().stream().noneMatch(path::startsWith) && Location.isFile(path)) {
        AssetFile file = AssetFile.of(path, AssetKind.of(path, compiler).orElse(AssetKind.ARCHIVE));
        CatalogEntry entry =
            Objects.requireNonNullElseGet(
                loose.get(path),
                () -> new CatalogEntry(file, new Listing(Disk.slashed(Disk.parent(path)))));
        if (!entry.file().equals(file)) {
          entry.changed(file);
          changed = true;
        }
        found.put(path, entry);
      }
    }
    if (changed || !found.equals(loose)) {
      loose = found;
      onLooseChange.run();
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
