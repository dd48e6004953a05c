package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A folder in which files are written before one rename puts them in their place. */
public record Drafts(Path folder) {
  /** No job takes this long, whoever has its process's number now. */
  private static final Duration ABANDONED = Duration.ofDays(1);

  /** Returns an unused path for a file or a folder. */
  public Path next() throws IOException {
    if (!Files.isWritable(Files.isDirectory(folder) ? folder : Files.createDirectories(folder))) {
      throw new AccessDeniedException(folder.toString());
    }
    return folder.resolve(ProcessHandle.current().pid() + "-" + Disk.uniqueName());
  }

  /** Deletes what killed processes have left. */
  public void removeAbandoned() {
    long longAgo = System.currentTimeMillis() - ABANDONED.toMillis();
    for (Path draft : Disk.list(folder)) {
      String owner = Disk.name(draft).split("-", 2)[0];
      boolean alive =
          owner.matches("\\d{1,18}") && ProcessHandle.of(Long.parseLong(owner)).isPresent();
      if (!alive || draft.toFile().lastModified() < longAgo) {
        Disk.deleteTree(draft);
      }
    }
  }
}
