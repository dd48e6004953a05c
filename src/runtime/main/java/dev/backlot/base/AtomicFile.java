package dev.backlot.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a file so that a reader finds the old contents or the new, and never a part. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Writes a file that can be made again if a power cut loses it. */
  public static void write(Path file, byte[] contents) throws IOException {
    write(file, contents, draftBeside(file));
  }

  /** Writes a file of the user's, which is on the disk before it takes the old one's place. */
  public static void writeDurably(Path file, byte[] contents) throws IOException {
    write(
        file, contents, draftBeside(file), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
  }

  /** Writes by way of a draft of the caller's choosing, on the same disk. */
  public static void write(Path file, byte[] contents, Path draft, OpenOption... options)
      throws IOException {
    Path folder = Disk.parent(file.toAbsolutePath());
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.write(draft, contents, options);
      LockedFiles.move(draft, file);
    } finally {
      Disk.delete(draft);
    }
  }

  private static Path draftBeside(Path file) {
    return file.resolveSibling(Disk.uniqueName() + ".part");
  }
}
