package dev.backlot.catalog.references;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.FolderScan;
import dev.backlot.base.Location;
import dev.backlot.base.OperatingSystem;
import dev.backlot.catalog.facts.AssetKind;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files below one folder and, if an engine is at work there, which names which. One thread
 * refreshes it, and reads only what has changed. Asking who uses what touches no disk.
 */
public final class ProjectIndex {
  private final Path area;
  private final Function<Path, Optional<AssetKind>> kinds;
  private final Set<Path> changed = ConcurrentHashMap.newKeySet();
  private final NavigableMap<String, Known> files = new TreeMap<>();
  private final Map<Path, Optional<Path>> projects = new HashMap<>();
  private final Set<Path> unreadable = new TreeSet<>();

  /** The files that name something, by its id, or by the last name of a path. */
  private final Map<String, Set<Known>> users = new HashMap<>();

  /** The files that have such an id or name. */
  private final Map<String, Set<Known>> owners = new HashMap<>();

  private UnaryOperator<Path> shared = UnaryOperator.identity();
  private boolean hasEngine;

  static final class Known {
    final Path path;
    final long size;
    final long modified;
    final @Nullable AssetKind kind;
    @Nullable Path project;
    Named named = Named.NOTHING;

    /** For a binary file, the GUIDs that were looked for, and whether each is in it. */
    Map<String, Boolean> searched = Map.of();

    Known(Path path, BasicFileAttributes attributes, @Nullable AssetKind kind) {
      this.path = path;
      size = attributes.size();
      modified = Disk.nanos(attributes.lastModifiedTime());
      this.kind = kind;
    }
  }

  public ProjectIndex(Path area, Function<Path, Optional<AssetKind>> kinds) {
    this.area = area;
    this.kinds = kinds;
    changed.add(area);
  }

  /** Keeps the equal paths that another list has already, since paths are most of its memory. */
  public ProjectIndex sharing(UnaryOperator<Path> paths) {
    shared = paths;
    return this;
  }

  public Path area() {
    return area;
  }

  /** Says that these files or folders must be looked at again. */
  public void changed(Collection<Path> paths) {
    paths.stream()
        .map(path -> area.startsWith(path) ? area : path)
        .filter(path -> path.startsWith(area))
        .forEach(changed::add);
  }

  public void refresh() {
    for (Path start : List.copyOf(changed)) {
      changed.remove(start);
      Map<Path, Known> found = scan(start);
      if (Thread.currentThread().isInterrupted()) {
        changed.add(start);
        return;
      }
      boolean first = !hasEngine && found.keySet().stream().anyMatch(EngineFiles::isMark);
      List<Known> fresh = replace(start, found);
      hasEngine |= first;
      for (Known file :
          first ? List.copyOf(files.values()) : hasEngine ? fresh : List.<Known>of()) {
        read(file);
      }
    }
  }

  private Map<Path, Known> scan(Path start) {
    Map<Path, Known> found = new HashMap<>();
    unreadable.removeIf(path -> path.startsWith(start));
    if (Location.isFolder(start)) {
      projects.clear();
    }
    FolderScan.scan(
        start,
        name -> !Location.isArchive(name) && !EngineFiles.namesNothing(name),
        new FolderScan.Visitor() {
          @Override
          public void file(Path file, BasicFileAttributes attributes) {
            found.put(
                file, new Known(shared.apply(file), attributes, kinds.apply(file).orElse(null)));
          }

          @Override
          public void unreadable(Path path, String reason) {
            unreadable.add(path);
          }

          @Override
          public boolean entersZips() {
            return true;
          }

          /**
           * The home folder is too large to search, but for the models that have a texture folder
           * there beside or above them.
           */
          @Override
          public boolean enters(Path folder) {
            return !OperatingSystem.home().startsWith(area)
                || folder.getNameCount() <= area.getNameCount() + 1;
          }
        });
    return found;
  }

  /**
   * Returns the files that are new or have changed. A file that was named as changed is so,
   * whatever its time.
   */
  private synchronized List<Known> replace(Path start, Map<Path, Known> found) {
    for (Known old :
        files.tailMap(start.toString(), true).values().stream()
            .takeWhile(file -> file.path.toString().startsWith(start.toString()))
            .filter(file -> file.path.startsWith(start))
            .toList()) {
      Known now = found.get(old.path);
      if (now == null
          || now.size != old.size
          || now.modified != old.modified
          || old.path.equals(start)
          || (Location.isArchive(start) && !start.equals(area))) {
        files.remove(old.path.toString());
        old.named.keys.forEach(key -> remove(users, lastName(key), old));
        Stream.of(old.named.id, nameOf(old.path)).forEach(key -> remove(owners, key, old));
      }
    }
    return found.values().stream()
        .filter(file -> files.putIfAbsent(file.path.toString(), file) == null)
        .toList();
  }

  private static void remove(Map<String, Set<Known>> map, String key, Known file) {
    map.computeIfPresent(key, (any, all) -> all.remove(file) && all.isEmpty() ? null : all);
  }

  private void read(Known file) {
    Path project =
        projects.computeIfAbsent(Disk.parent(file.path), EngineFiles::projectAround).orElse(null);
    boolean isText =
        file.kind == null || EngineProject.isOwnFile(file.path) || EngineFiles.isScript(file.path);
    Named named = isText ? Named.in(file.path) : Named.NOTHING;
    synchronized (this) {
      file.project = project;
      file.named = named;
      named.keys.forEach(
          key -> users.computeIfAbsent(lastName(key), any -> new HashSet<>(2)).add(file));
      Stream.of(named.id, EngineProject.isSidecar(file.path) ? "" : nameOf(file.path))
          .filter(key -> !key.isEmpty())
          .forEach(key -> owners.computeIfAbsent(key, any -> new HashSet<>(2)).add(file));
    }
  }

  static String nameOf(Path file) {
    return CaseFold.of(Disk.name(file));
  }

  private static String lastName(String key) {
    return key.startsWith("uid://") ? key : key.substring(key.lastIndexOf('/') + 1);
  }

  Stream<String> idsOf(Path file) {
    return Stream.of("", ".meta", ".import")
        .flatMap(ending -> Stream.ofNullable(files.get(file + ending)))
        .map(known -> known.named.id)
        .filter(id -> !id.isEmpty());
  }

  /** Tells whether a path that a file gives may be that of another. */
  private static boolean fits(String key, Known user, Path file) {
    String whole = CaseFold.of(Disk.slashed(file));
    return (key.startsWith("res://") && user.project != null)
        ? whole.equals(CaseFold.of(Disk.slashed(user.project)) + key.substring("res:/".length()))
        : whole.endsWith("/" + key.replace("res://", ""));
  }

  /** Tells whether any file gives this id. */
  boolean isNamed(String id) {
    return users.containsKey(id);
  }

  /** Tells whether any file gives its id or its name, in whatever folder. */
  boolean mayBeNamed(Path file) {
    return naming(file, false).findAny().isPresent();
  }

  /** Takes whether a path must fit in its folders too. One from Godot's root always must. */
  private Stream<Known> naming(Path file, boolean exactly) {
    String name = nameOf(file);
    // A catalogue may name 100,000 files, so its keys are looked up, and not gone through.
    List<String> spellings = users.containsKey(name) ? spellingsOf(file) : List.of();
    Predicate<Known> fitting =
        user ->
            spellings.stream()
                .anyMatch(key -> user.named.keys.contains(key) && fits(key, user, file));
    Predicate<Known> byName =
        user ->
            user.named.keys.stream()
                .anyMatch(
                    key ->
                        key.endsWith(name)
                            && !key.startsWith("res://")
                            && lastName(key).equals(name));
    return Stream.concat(
            idsOf(file).flatMap(id -> users.getOrDefault(id, Set.of()).stream()),
            users.getOrDefault(name, Set.of()).stream()
                .filter(exactly ? fitting : fitting.or(byName)))
        .filter(user -> !EngineProject.described(user.path).equals(file));
  }

  private static List<String> spellingsOf(Path file) {
    String whole = CaseFold.of(Disk.slashed(file));
    return IntStream.range(0, whole.length())
        .filter(at -> whole.charAt(at) == '/')
        .mapToObj(at -> whole.substring(at + 1))
        .flatMap(end -> Stream.of(end, "res://" + end))
        .toList();
  }

  /**
   * Returns the files of its own project that name a file. A sidecar stands for the file that it
   * describes.
   */
  public synchronized List<Path> usersOf(Path file) {
    Known known = files.get(file.toString());
    return known == null
        ? List.of()
        : naming(file, true)
            .filter(user -> Objects.equals(user.project, known.project))
            .map(user -> EngineProject.described(user.path))
            .distinct()
            .sorted()
            .toList();
  }

  /** Returns the files of its own project that a file names. */
  public synchronized List<Path> namedBy(Path file) {
    Known user = files.get(file.toString());
    return user == null
        ? List.of()
        : user.named.keys.stream()
            .flatMap(
                key ->
                    owners.getOrDefault(lastName(key), Set.of()).stream()
                        .filter(
                            owner ->
                                Objects.equals(owner.project, user.project)
                                    && (key.equals(owner.named.id) || fits(key, user, owner.path))))
            .map(owner -> EngineProject.described(owner.path))
            .filter(other -> !other.equals(file))
            .distinct()
            .sorted()
            .toList();
  }

  /** Returns the models whose references only the compiler can tell. */
  public synchronized List<Path> models() {
    return files.values().stream()
        .filter(file -> file.kind == AssetKind.MODEL && !EngineProject.isOwnFile(file.path))
        .map(file -> file.path)
        .toList();
  }

  public synchronized boolean isInAProject(Path file) {
    return Optional.ofNullable(files.get(file.toString())).map(known -> known.project).isPresent();
  }

  /**
   * Returns the folders in which something that might use a texture cannot be read, each with the
   * reason. For the refreshing thread.
   */
  public Map<Path, String> doubts() {
    Map<Path, String> doubts = new TreeMap<>();
    unreadable.forEach(
        path ->
            doubts.putIfAbsent(
                area, Disk.portable(area, path) + " cannot be read, and may use some."));
    for (Known file : files.values()) {
      if (file.named.unread || EngineFiles.isUnread(file.path)) {
        doubts.putIfAbsent(
            Objects.requireNonNullElse(file.project, area),
            Disk.portable(area, file.path)
                + " is in a form that Backlot does not read, and may use some.");
      }
    }
    return doubts;
  }

  /** Returns those of some textures that an engine may use. For the refreshing thread. */
  public Set<Path> usedAmong(Collection<Path> textures) {
    return new EngineUse(this, files).among(textures);
  }
}
