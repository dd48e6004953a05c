package dev.backlot.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports the paths that changed in a set of folders. A path is reported once it has been quiet for
 * a moment, so that a save in several writes, or by delete and rename, is one change.
 */
public final class FolderWatch implements AutoCloseable {
  public static final String OUT_OF_WATCHES =
      "The system will watch no more folders, so some changes will not show by themselves. Use"
          + " File > Rescan folder, or on Linux raise the fs.inotify limits.";

  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(120);

  private static final long ANCHOR_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Watcher watcher;
  private final Consumer<Set<Path>> onChange;

  private final Map<Path, Map<Path, Identity>> anchors = new ConcurrentHashMap<>();
  private final FolderIndex index = new FolderIndex();
  private final Map<Path, Long> lastTouched = new HashMap<>();

  public FolderWatch(Watcher watcher, Consumer<Set<Path>> onChange) {
    this.watcher = watcher;
    this.onChange = onChange;
    Threads.named("backlot-watch").newThread(this::run).start();
  }

  /** Which folder is at a path. A new one may get an old one's number, but never its watch. */
  private record Identity(@Nullable Object fileKey, @Nullable WatchKey watch) {}

  /**
   * Watches whatever folder is at this path, in any letter case, now or later. No event tells when
   * a folder above it is moved, or its drive comes back, so it is also looked at twice a second.
   */
  public void anchor(Path folder) {
    anchors.computeIfAbsent(folder, this::identify);
  }

  private Map<Path, Identity> identify(Path anchor) {
    Map<Path, Identity> found = new HashMap<>();
    for (Path place : index.folders(anchor)) {
      // A zip's changes show in the folder that holds it.
      Path folder = Location.archiveOf(place).map(Disk::parent).orElse(place);
      try {
        found.put(
            folder,
            new Identity(
                Files.readAttributes(folder, BasicFileAttributes.class).fileKey(),
                register(folder, false)));
      } catch (IOException e) {
        // The scan reports both.
      }
    }
    return found;
  }

  private void checkAnchors() {
    anchors.replaceAll(
        (anchor, before) -> {
          Map<Path, Identity> now = identify(anchor);
          if (now.isEmpty()) {
            before.keySet().forEach(watcher::forget);
          }
          if (!now.equals(before)) {
            lastTouched.put(anchor, System.nanoTime());
          }
          return now;
        });
  }

  /** Ends every anchor. */
  public void dropAnchors() {
    anchors.clear();
  }

  /**
   * Watches the files directly in a folder.
   *
   * @throws IOException if the system has run out of watches
   */
  public void add(Path folder) throws IOException {
    register(folder, true);
  }

  private @Nullable WatchKey register(Path folder, boolean rename) throws IOException {
    try {
      return watcher.register(folder, rename);
    } catch (NoSuchFileException
        | NotDirectoryException
        | AccessDeniedException
        | ClosedWatchServiceException e) {
      // There is nothing to watch; the scan reports a folder that it cannot read.
      return null;
    }
  }

  private void run() {
    try {
      for (long checked = System.nanoTime(); ; ) {
        WatchKey key =
            watcher.service.poll(
                lastTouched.isEmpty() ? ANCHOR_NANOS : QUIET_NANOS / 4, TimeUnit.NANOSECONDS);
        for (; key != null; key = watcher.service.poll()) {
          watcher.changes(key).forEach(path -> lastTouched.put(path, System.nanoTime()));
        }
        if (System.nanoTime() - checked >= ANCHOR_NANOS) {
          Threads.guarded(this::checkAnchors);
          checked = System.nanoTime();
        }
        Threads.guarded(this::reportQuietPaths);
      }
    } catch (ClosedWatchServiceException | InterruptedException e) {
      // Closed: the thread ends.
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
      watcher.service.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
