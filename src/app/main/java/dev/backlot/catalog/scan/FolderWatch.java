package dev.backlot.catalog.scan;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.backlot.base.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Reports the paths that changed in a set of folders. A path is reported once it has been quiet for
 * a moment, so that a save in several writes, or by delete and rename, is one change.
 */
public final class FolderWatch implements AutoCloseable {
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(120);

  private final WatchService service;
  private final Consumer<Set<Path>> onChange;

  /** A renamed folder keeps its key, whose own idea of the path is then out of date. */
  private final Map<WatchKey, Path> folders = new ConcurrentHashMap<>();

  private final Map<Path, Long> lastTouched = new HashMap<>();

  public FolderWatch(WatchService service, Consumer<Set<Path>> onChange) {
    this.service = service;
    this.onChange = onChange;
    Threads.named("backlot-watch").newThread(this::run).start();
  }

  /**
   * Watches the files directly in a folder.
   *
   * @param rename whether changes are reported under this path even if it is watched under another
   * @throws IOException if the system has run out of watches
   */
  public void add(Path folder, boolean rename) throws IOException {
    try {
      WatchKey key = folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
      folders.merge(key, folder, (known, given) -> rename ? given : known);
    } catch (NoSuchFileException
        | NotDirectoryException
        | AccessDeniedException
        | ClosedWatchServiceException e) {
      // There is nothing to watch; the scan reports a folder that it cannot read.
    }
  }

  private void run() {
    try {
      while (true) {
        WatchKey key =
            lastTouched.isEmpty()
                ? service.take()
                : service.poll(QUIET_NANOS / 4, TimeUnit.NANOSECONDS);
        for (; key != null; key = service.poll()) {
          note(key);
        }
        reportQuietPaths();
      }
    } catch (ClosedWatchServiceException | InterruptedException e) {
      // Closed: the thread ends.
    }
  }

  private void note(WatchKey key) {
    Path folder = folders.getOrDefault(key, (Path) key.watchable());
    for (WatchEvent<?> event : key.pollEvents()) {
      // An overflow names no file, so the whole folder is looked at again.
      Path path = event.context() instanceof Path name ? folder.resolve(name) : folder;
      lastTouched.put(path, System.nanoTime());
    }
    if (!key.reset()) {
      folders.remove(key);
      lastTouched.put(folder, System.nanoTime());
    }
  }

  private void reportQuietPaths() {
    long now = System.nanoTime();
    Set<Path> quiet = new HashSet<>();
    lastTouched.forEach(
        (path, touched) -> {
          if (now - touched >= QUIET_NANOS) {
            quiet.add(path);
          }
        });
    if (!quiet.isEmpty()) {
      lastTouched.keySet().removeAll(quiet);
      onChange.accept(quiet);
    }
  }

  @Override
  public void close() {
    try {
      service.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
