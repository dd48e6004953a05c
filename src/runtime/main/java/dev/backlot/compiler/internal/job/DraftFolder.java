package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder in which files are written before one rename puts them in their place. */
public record DraftFolder(Path folder) {
  /** No job takes this long, whoever has its process's number now. */
  private static final Duration ABANDONED = Duration.ofDays(1);

  /** Nothing else is ever deleted, should the folder be a link to one of the user's. */
  private static final Pattern NAME = Pattern.compile("(\\d{1,18})-\\p{XDigit}{21}(-.*)?");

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
      Matcher name = NAME.matcher(Disk.name(draft));
      if (name.matches()
          && (ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
              || draft.toFile().lastModified() < longAgo)) {
        Disk.deleteTree(draft);
      }
    }
  }
}
