package dev.backlot.workspace.library;

import dev.backlot.base.Disk;
import dev.backlot.base.FolderWatch;
import dev.backlot.base.Watcher;
import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.appearance.Appearances;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.words.Vocabulary;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.content.host.HotReload;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.Signal;
import dev.backlot.workspace.monitor.MonitorSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a catalog for each root of the user's and for the folder that is open, and knows where the
 * user is.
 */
public final class Library implements AutoCloseable {
  private final HostCompiler compiler;
  private final FactCache facts;
  private final MarkBook book;
  private final HotReload hotReload;
  private final Executor disk;
  private final Consumer<String> notices;
  private final Signal changed;
  private final MarkedFiles marked;
  private final TwinFinder twins;
  private final Vocabulary vocabulary = new Vocabulary();
  private final Appearances appearances;
  private final Set<Catalog> remembered = new HashSet<>();
  private volatile Map<Path, Catalog> catalogs = Map.of();
  private volatile Map<String, Set<Path>> groups = Map.of();
  private List<Object> groupsSeen = List.of();
  private Optional<Path> visited = Optional.empty();
  private volatile Place place = Place.NOWHERE;
  private boolean resting;
  private List<Object> seen = List.of();
  private int edition;

  /** Watches what loaded assets use outside every catalog. The disk thread's. */
  private volatile @Nullable FolderWatch outside;

  public Library(
      AssetPipeline pipeline,
      FactCache facts,
      MarkBook book,
      HotReload hotReload,
      Executor disk,
      Consumer<String> notices) {
    this.compiler = pipeline.compiler();
    this.facts = facts;
    this.book = book;
    this.hotReload = hotReload;
    this.disk = disk;
    this.notices = notices;
    changed = new Signal(pipeline.inbox());
    marked = new MarkedFiles(compiler, book, this::view, changed::raise);
    appearances = new Appearances(compiler);
    twins = new TwinFinder(() -> view().catalogsOf(Place.FAVOURITES), changed::raise);
    book.changed().listen(this::keepCatalogs);
    changed.listen(
        () -> {
          marked.check(edition());
          twins.check();
          shareIndexing();
        });
  }

  /** Raised when the place, the marks, the files or their facts change. */
  public Signal changed() {
    return changed;
  }

  /** Returns a number that rises when the marks or the files change, and not when only facts do. */
  public int edition() {
    LibraryView now = view();
    List<Object> state = new ArrayList<>(List.of(now.marks(), now.loose(), now.groups()));
    now.catalogs().values().forEach(catalog -> state.add(catalog.contents()));
    if (state.size() != seen.size()
        || IntStream.range(0, state.size()).anyMatch(i -> state.get(i) != seen.get(i))) {
      seen = state;
      edition++;
    }
    return edition;
  }

  /** Safe for any thread. */
  public LibraryView view() {
    return new LibraryView(
        book.marks(), catalogs, marked.loose(), groups, twins.twins(), vocabulary, appearances);
  }

  /** Takes the groups that are held now, each of which is a place. */
  public void setGroups(List<? extends MonitorSource.Group> held) {
    List<Object> state =
        held.stream().<Object>map(group -> List.of(group, group.members().size())).toList();
    if (!state.equals(groupsSeen)) {
      groupsSeen = state;
      Map<String, Set<Path>> files = new HashMap<>();
      held.forEach(
          group ->
              group
                  .members()
                  .forEach(
                      id ->
                          id.file()
                              .ifPresent(
                                  files.computeIfAbsent(
                                          group.facts().name(), name -> new HashSet<>())
                                      ::add)));
      groups = files;
      changed.raise();
    }
  }

  public Place place() {
    return place;
  }

  /** Returns the folder that was opened last, if it is not in the library. */
  public Optional<Path> visited() {
    return visited;
  }

  /** Goes to a place. A folder that is not in the library is opened, and not added. */
  public void go(Place next) {
    place = next;

    if (next.root().isEmpty() && next.kind() != Place.Kind.NOWHERE) {
      book.start();
    }
    keepCatalogs();
  }

  public Optional<CatalogEntry> find(Path file) {
    return view().find(file, place);
  }

  /** Returns the catalogs that the place's assets come from. */
  public List<Catalog> here() {
    return view().catalogsOf(place);
  }

  /** Tells whether the place may yet list more assets. */
  public boolean isScanning() {
    return here().stream().anyMatch(catalog -> catalog.contents().scanning())
        || (place.root().isEmpty() && place.kind() != Place.Kind.NOWHERE && !hasEveryRoot());
  }

  /** The marks are read on another thread, a moment before their roots get catalogs on this one. */
  private boolean hasEveryRoot() {
    return book.isLoaded() && catalogs.keySet().containsAll(book.marks().roots());
  }

  /** Counts the assets here that have no facts yet. */
  public int unread() {
    return here().stream().mapToInt(Catalog::unread).sum();
  }

  /**
   * Counts the assets here whose appearance is not known yet. The last counts until the twins are.
   */
  public int undescribed() {
    return Math.max(
        twins.isCurrent() ? 0 : 1, here().stream().mapToInt(Catalog::undescribed).sum());
  }

  /** Names a file from the place's root, or with its own root's name, or else in full. */
  public String shorten(Path file) {
    Optional<Path> from =
        place
            .root()
            .or(
                () ->
                    catalogs.keySet().stream()
                        .filter(file::startsWith)
                        .findFirst()
                        .map(Disk::parent));
    return from.filter(file::startsWith)
        .map(root -> file.equals(root) ? Disk.name(root) : root.relativize(file).toString())
        .orElse(file.toString());
  }

  /** Says that an entry has learnt its facts from a load. Safe for any thread. */
  public void learnt(CatalogEntry entry) {
    catalogs.values().stream()
        .filter(catalog -> entry.path().startsWith(catalog.root()))
        .forEach(Catalog::learnt);
    if (marked.loose().containsKey(entry.path())) {
      changed.raise();
    }
  }

  /** Scans the place again, for a disk that does not report its changes. */
  public void rescan() {
    here().forEach(catalog -> catalog.refresh(Set.of(catalog.root())));
    lookAtLooseFiles();
  }

  /** Nothing watches the marked files that lie in no root, or the models around one. */
  public void lookAtLooseFiles() {
    marked.checkAnyway();
    catalogs.values().forEach(Catalog::judgeUseAgain);
  }

  /** Has every asset that misses a file or a program look for it again. */
  public void checkAll() {
    catalogs.values().forEach(catalog -> catalog.changedElsewhere(Set.of()));
  }

  /** Keeps background compiles from starting, or lets them. */
  public void setResting(boolean rest) {
    resting = rest;
    shareIndexing();
  }

  /** One catalog at a time may compile, and those of the place come first. */
  private void shareIndexing() {
    List<Catalog> all = Stream.concat(here().stream(), catalogs.values().stream()).toList();
    Optional<Catalog> turn =
        Stream.concat(
                all.stream().filter(catalog -> catalog.unread() > 0),
                all.stream().filter(catalog -> catalog.undescribed() > 0))
            .findFirst();
    catalogs
        .values()
        .forEach(
            catalog ->
                catalog.setResting(resting || turn.filter(other -> other != catalog).isPresent()));
  }

  /** Also reports changes in these folders, if no catalog does. */
  public void watchAlso(List<Path> folders) {
    Set<Path> roots = catalogs.keySet();
    disk.execute(
        () ->
            folders.stream()
                .map(Path::normalize)
                .filter(folder -> roots.stream().noneMatch(folder::startsWith))
                .forEach(this::anchor));
  }

  private void anchor(Path folder) {
    try {
      if (outside == null) {
        outside =
            new FolderWatch(
                Watcher.open(folder.getFileSystem()), paths -> changedOnDisk(paths, null));
      }
      outside.anchor(folder);
    } catch (IOException e) {
      notices.accept(FolderWatch.OUT_OF_WATCHES);
    }
  }

  private void changedOnDisk(Set<Path> paths, @Nullable Path root) {
    hotReload.changed(paths);
    catalogs.values().stream()
        .filter(catalog -> !catalog.root().equals(root))
        .forEach(catalog -> catalog.changedElsewhere(paths));
  }

  private void keepCatalogs() {
    List<Path> roots = book.marks().roots();
    visited =
        Stream.concat(place.root().stream(), visited.stream())
            .filter(root -> !roots.contains(root))
            .findFirst();
    compiler.reach().setFolders(Stream.concat(roots.stream(), visited.stream()).toList());
    Map<Path, Catalog> before = catalogs;
    Map<Path, Catalog> next = new LinkedHashMap<>();
    Stream.concat(roots.stream(), visited.stream())
        .forEach(
            root ->
                next.computeIfAbsent(
                    root,
                    key -> Objects.requireNonNullElseGet(before.get(root), () -> open(root))));
    catalogs = next;
    remembered.retainAll(next.values());
    next.values().stream()
        .filter(catalog -> roots.contains(catalog.root()) && remembered.add(catalog))
        .forEach(Catalog::remember);
    if (!next.keySet().equals(before.keySet())) {
      before.values().stream()
          .filter(old -> !next.containsKey(old.root()))
          .forEach(old -> disk.execute(old::close));
      disk.execute(() -> Optional.ofNullable(outside).ifPresent(FolderWatch::dropAnchors));
      watchAlso(hotReload.foldersAfresh());
    }
    shareIndexing();
    changed.raise();
  }

  private Catalog open(Path root) {
    return new Catalog(
        root,
        compiler,
        facts,
        new Catalog.Listener() {
          @Override
          public void updated() {
            changed.raise();
          }

          @Override
          public void changedOnDisk(Set<Path> paths) {
            Library.this.changedOnDisk(paths, root);
          }

          @Override
          public void notice(String message) {
            notices.accept(message);
          }
        });
  }

  /** Call once the disk thread has been stopped. */
  @Override
  public void close() {
    marked.close();
    twins.close();
    catalogs.values().forEach(Catalog::close);
    Optional.ofNullable(outside).ifPresent(FolderWatch::close);
  }
}
