package dev.backlot.marks;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a marked file was like when it was last seen, by which it is known again elsewhere.
 *
 * @param digest empty until it has been hashed
 * @param key the file system's own name for it, which a move on one disk keeps; empty if it has
 *     none
 * @param seen when this was taken, in milliseconds since the epoch
 */
record FileIdentity(long bytes, long modified, long seen, String digest, String key) {
  /** The digest of a file that cannot be read, so that it is not tried for ever. */
  static final String UNREADABLE = "unreadable";

  static Optional<FileIdentity> of(Path file) {
    try {
      BasicFileAttributes attributes = Location.attributes(file);
      Path holder = Location.archiveOf(file).orElse(file);
      Object key = Files.readAttributes(holder, BasicFileAttributes.class).fileKey();
      return Optional.of(
          new FileIdentity(
              attributes.size(),
              attributes.lastModifiedTime().toMillis(),
              System.currentTimeMillis(),
              "",
              key == null ? "" : key + Disk.relative(holder, file)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static Optional<FileIdentity> parse(@Nullable String text) {
    String[] parts = Objects.requireNonNullElse(text, "").split(" ", 5);
    return parts.length < 5
        ? Optional.empty()
        : Optional.of(
            new FileIdentity(
                Long.parseLong(parts[0]),
                Long.parseLong(parts[1]),
                Long.parseLong(parts[2]),
                parts[3],
                parts[4]));
  }

  String text() {
    return bytes + " " + modified + " " + seen + " " + digest + " " + key;
  }

  FileIdentity withDigest(String known) {
    return new FileIdentity(bytes, modified, seen, known, key);
  }

  boolean hasDigest() {
    return !digest.isEmpty() && !digest.equals(UNREADABLE);
  }

  /**
   * Tells whether the file is the very one that this was taken of, and has not been written since.
   */
  boolean isUnchanged(FileIdentity now) {
    return key.equals(now.key) && bytes == now.bytes && modified == now.modified;
  }

  /**
   * Tells whether a file that has been written since this was taken was there then; false where no
   * disk tells.
   */
  boolean saw(Path file) {
    try {
      BasicFileAttributes now = Location.attributes(file);
      // A disk that keeps no time of birth gives that of the last write.
      return now.creationTime().toMillis() < seen && now.lastModifiedTime().toMillis() >= seen;
    } catch (IOException e) {
      return false;
    }
  }

  /** Returns when a file or a folder came to its place; the end of time where no disk tells. */
  static long arrival(Path file) {
    try {
      return file.getFileSystem().supportedFileAttributeViews().contains("unix")
          ? ((FileTime) Files.getAttribute(Location.archiveOf(file).orElse(file), "unix:ctime"))
              .toMillis()
          : Long.MAX_VALUE;
    } catch (IOException e) {
      return 0;
    }
  }
}
