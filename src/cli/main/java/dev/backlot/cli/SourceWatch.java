package dev.backlot.cli;

import dev.backlot.base.FolderScan;
import dev.backlot.base.FolderWatch;
import dev.backlot.base.LockedFiles;
import dev.backlot.base.Watcher;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Waits for a change among the sources of a build. */
final class SourceWatch implements AutoCloseable {
  private final List<Path> given;
  private final Path out;
  private final Semaphore changes = new Semaphore(0);
  private final Set<Path> watched = new HashSet<>();
  private final FolderWatch watch;

  SourceWatch(List<String> paths, Path out) throws IOException {
    given = paths.stream().map(path -> Path.of(path).toAbsolutePath().normalize()).toList();
    this.out = out.toAbsolutePath().normalize();
    watch =
        new FolderWatch(
            Watcher.open(FileSystems.getDefault()),
            changed -> {
              if (!changed.stream().allMatch(this::isOutput)) {
                changes.release();
              }
            });
  }

  private boolean isOutput(Path path) {
    return path.startsWith(out.resolve(".backlot"))
        || (path.startsWith(out) && given.stream().noneMatch(source -> source.startsWith(out)));
  }

  /** Returns at once if there is a folder that was not watched during the last build. */
  void awaitChange(Set<Path> consulted, boolean anyWasLocked) throws InterruptedException {
    Set<Path> folders = ConcurrentHashMap.newKeySet();
    folders.addAll(consulted);
    for (Path path : given) {
      FolderScan.scan(
          path,
          file -> false,
          new FolderScan.Visitor() {
            @Override
            public void file(Path file, BasicFileAttributes attributes) {}

            @Override
            public void unreadable(Path unread, String reason) {}

            @Override
            public boolean enters(Path folder) {
              return !isOutput(folder);
            }

            @Override
            public void folder(Path folder) {
              folders.add(folder);
            }
          });
    }
    folders.forEach(watch::anchor);
    if (anyWasLocked) {
      var unused = changes.tryAcquire(LockedFiles.RETRY_MILLIS, TimeUnit.MILLISECONDS);
    }
    if (!watched.addAll(folders) && !anyWasLocked) {
      changes.acquire();
    }
    changes.drainPermits();
  }

  @Override
  public void close() {
    watch.close();
  }
}
