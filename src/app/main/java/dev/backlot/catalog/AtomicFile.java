package dev.backlot.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a small file so that a reader finds the old contents or the new, and never a part. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Writes a file that can be made again if a power cut loses it. */
  public static void write(Path file, byte[] contents) throws IOException {
    write(file, contents, StandardOpenOption.CREATE_NEW);
  }

  /** Writes a file of the user's, which is on the disk before it takes the old one's place. */
  public static void writeDurably(Path file, byte[] contents) throws IOException {
    write(file, contents, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
  }

  private static void write(Path file, byte[] contents, OpenOption... options) throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path part = folder.resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
    try {
      Files.write(part, contents, options);
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }
}
