package dev.backlot.base;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The system's watches on folders: one for each folder, or one for each tree where it has those.
 */
public final class Watcher {
  private static final WatchEvent.Kind<?>[] KINDS = {ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY};

  final WatchService service;
  private final Registrar registrar;
  private final boolean trees;

  /** A renamed folder keeps its key, whose own idea of the path is then out of date. */
  private final Map<WatchKey, Path> folders = new ConcurrentHashMap<>();

  /** With trees, keys go by real paths. These are the folders that were asked for, by theirs. */
  private final Map<Path, Path> wanted = new ConcurrentHashMap<>();

  private final Map<Path, WatchKey> tops = new HashMap<>();

  /** Starts one watch. */
  public interface Registrar {
    WatchKey register(Path folder) throws IOException;
  }

  private Watcher(WatchService service, Registrar registrar, boolean trees) {
    this.service = service;
    this.registrar = registrar;
    this.trees = trees;
  }

  /**
   * On Windows a watch keeps every folder above it from being renamed, so only the top is watched.
   */
  public static Watcher open(FileSystem disk) throws IOException {
    WatchService service = disk.newWatchService();
    return switch (OperatingSystem.CURRENT) {
      case WINDOWS ->
          ofTrees(
              service,
              folder ->
                  folder.register(
                      service, KINDS, modifier("ExtendedWatchEventModifier", "FILE_TREE")));
      case MAC ->
          new Watcher(
              service,
              folder ->
                  folder.register(
                      service, KINDS, modifier("SensitivityWatchEventModifier", "HIGH")),
              false);
      case UNIX -> new Watcher(service, folder -> folder.register(service, KINDS), false);
    };
  }

  /** Takes a service whose watches cover all that is below a folder. */
  public static Watcher ofTrees(WatchService service, Registrar registrar) {
    return new Watcher(service, registrar, true);
  }

  /** The compiler warns of these by name, though Java exports them. */
  private static WatchEvent.Modifier modifier(String type, String name) throws IOException {
    try {
      return (WatchEvent.Modifier)
          Class.forName("com.sun.nio.file." + type).getField(name).get(null);
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }

  /**
   * With {@code rename}, changes are reported under this path even if it is watched under another.
   */
  WatchKey register(Path folder, boolean rename) throws IOException {
    if (!trees) {
      WatchKey key = registrar.register(folder);
      folders.merge(key, folder, (known, given) -> rename ? given : known);
      return key;
    }
    Path real = folder.toRealPath();
    wanted.merge(real, folder, (known, given) -> rename ? given : known);
    return covering(real);
  }

  private synchronized WatchKey covering(Path real) throws IOException {
    for (Path above = real; above != null; above = above.getParent()) {
      WatchKey key = tops.get(above);
      if (key != null && key.isValid()) {
        return key;
      }
    }
    WatchKey key = registrar.register(real);
    for (Path top : List.copyOf(tops.keySet())) {
      if (top.startsWith(real)) {
        WatchKey covered = Objects.requireNonNull(tops.remove(top));
        covered.cancel();
        folders.remove(covered);
      }
    }
    tops.put(real, key);
    folders.put(key, real);
    return key;
  }

  /** Ends a tree's watch, which would follow a folder that has been moved away. */
  synchronized void forget(Path folder) {
    tops.entrySet()
        .removeIf(
            top -> {
              boolean gone = folder.equals(wanted.get(top.getKey()));
              if (gone) {
                top.getValue().cancel();
                folders.remove(top.getValue());
              }
              return gone;
            });
  }

  /** Returns the paths that a signalled key tells of. */
  List<Path> changes(WatchKey key) {
    Path folder = folders.get(key);
    if (folder == null && key.watchable() instanceof Path own) {
      folder = own;
    }
    List<Path> changed = new ArrayList<>();
    List<WatchEvent<?>> events = key.pollEvents();
    // An overflow names no file, so the whole folder is looked at again.
    boolean whole =
        !key.reset() || events.stream().anyMatch(event -> !(event.context() instanceof Path));
    if (!key.isValid()) {
      folders.remove(key);
    }
    if (folder == null) {
      return changed;
    }
    for (WatchEvent<?> event : events) {
      if (event.context() instanceof Path name) {
        Path path = folder.resolve(name);
        Path shown = trees ? wanted.get(Disk.parent(path)) : Disk.parent(path);
        // A tree's watch also says that a folder has changed when one of its files has.
        if (shown != null && !(event.kind().equals(ENTRY_MODIFY) && wanted.containsKey(path))) {
          changed.add(shown.resolve(path.getFileName()));
        }
      }
    }
    if (whole) {
      changed.addAll(trees ? wantedBelow(folder) : List.of(folder));
    }
    return changed;
  }

  private List<Path> wantedBelow(Path top) {
    return wanted.entrySet().stream()
        .filter(folder -> folder.getKey().startsWith(top))
        .map(Map.Entry::getValue)
        .toList();
  }
}
