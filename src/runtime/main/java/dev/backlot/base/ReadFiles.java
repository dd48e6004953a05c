package dev.backlot.base;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * The files that a job reads, under whatever name. The disk is asked about them only when a file is
 * in an output's way. Safe for any thread.
 */
public final class ReadFiles {
  private final Queue<Supplier<? extends Collection<Path>>> unseen = new ConcurrentLinkedQueue<>();
  private final Set<Object> identities = new HashSet<>();

  public ReadFiles add(Collection<Path> files) {
    return addLater(() -> files);
  }

  /** Adds files that take work to list. */
  public ReadFiles addLater(Supplier<? extends Collection<Path>> files) {
    unseen.add(files);
    return this;
  }

  /** Tells whether a file is one of them, or the archive that holds one. */
  public synchronized boolean contains(Path file) {
    while (!unseen.isEmpty()) {
      unseen
          .remove()
          .get()
          .forEach(read -> identities.add(Disk.identity(Location.archiveOf(read).orElse(read))));
    }
    return identities.contains(Disk.identity(file));
  }
}
