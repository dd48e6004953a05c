package dev.backlot.base;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Files that another program keeps to itself, as editors and virus scanners do on Windows. */
public final class LockedFiles {
  public static final long RETRY_MILLIS = 500;

  private static final String REASON = " is in use by another program.";
  private static final long MOST_MILLIS_FOR_A_MOVE = 4000;
  private static final boolean POSSIBLE = OperatingSystem.CURRENT == OperatingSystem.WINDOWS;

  private LockedFiles() {}

  public static boolean isLocked(Path file) {
    Path onDisk = POSSIBLE ? Location.archiveOf(file).orElse(file) : file;
    if (!POSSIBLE || !Files.isRegularFile(onDisk)) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(onDisk)) {
      channel.read(ByteBuffer.allocate(1));
      return false;
    } catch (IOException e) {
      // Java has no class of its own for a sharing violation, and its words are the system's.
      return e.getClass() == FileSystemException.class || e.getClass() == IOException.class;
    }
  }

  public static String reason(Path file) {
    return Disk.name(Location.archiveOf(file).orElse(file)) + REASON;
  }

  public static boolean isReason(String message) {
    return message.endsWith(REASON);
  }

  /** Renames a file or a folder into place at one stroke, and waits out a scanner that holds it. */
  public static Path move(Path from, Path to) throws IOException {
    for (long waited = 0, pause = 10; ; waited += pause, pause = Math.min(2 * pause, 250)) {
      try {
        return Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
      } catch (FileSystemException e) {
        boolean held =
            e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
        if (!POSSIBLE
            || !held
            || waited > MOST_MILLIS_FOR_A_MOVE
            || Thread.currentThread().isInterrupted()) {
          throw e;
        }
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
    }
  }
}
