package dev.backlot.base;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.function.ToLongFunction;

/**
 * A file's contents at one moment. The digest says what they are; the times only spare the hashing.
 *
 * @param bytes -1 if there is no ordinary file
 * @param digest empty if it is not known
 * @param times empty if they say nothing here, as in another checkout
 */
public record FileStamp(long bytes, String digest, String times) {
  public static final FileStamp ABSENT = new FileStamp(-1, "", "");

  /** Of a file that could not be read, which is stale once it can be. */
  public static final FileStamp LOCKED = new FileStamp(0, "", "locked");

  private static volatile ToLongFunction<Path> changeTimes = file -> 0;

  /** Gives a way to tell when a file last changed, for a system where Java has none. */
  public static void setChangeTimes(ToLongFunction<Path> source) {
    changeTimes = source;
  }

  /** Call before reading the file, so that a change during the read shows as a change. */
  public static FileStamp of(Path file) {
    try {
      BasicFileAttributes attributes = Location.attributes(file);
      String times = "" + Disk.nanos(attributes.lastModifiedTime());
      if (attributes instanceof PackedFile packed) {
        times += "/" + packed.crc();
      } else if (file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
        // Unzipping or copying may bring other contents with the same size and time of writing.
        times += "/" + Disk.nanos((FileTime) Files.getAttribute(file, "unix:ctime"));
      } else if (file.getFileSystem().equals(FileSystems.getDefault())) {
        times += "/" + changeTimes.applyAsLong(file) + "/" + Disk.nanos(attributes.creationTime());
      }
      return attributes.isRegularFile() ? new FileStamp(attributes.size(), "", times) : ABSENT;
    } catch (IOException e) {
      return ABSENT;
    }
  }

  /** Reads what {@link #text} wrote. */
  public static FileStamp parse(String text) {
    String[] parts = text.split(" ", -1);
    return parts.length == 3 ? new FileStamp(Long.parseLong(parts[0]), parts[1], parts[2]) : ABSENT;
  }

  public String text() {
    return bytes < 0 ? "" : bytes + " " + digest + " " + times;
  }

  /** Tells whether nothing has touched the file between the two stamps. */
  public boolean isUntouched(FileStamp now) {
    return bytes == now.bytes && times.equals(now.times);
  }

  public FileStamp withDigest(String known) {
    return new FileStamp(bytes, known, times);
  }

  /** Returns the stamp that any copy of the file has, if the digest is known. */
  public FileStamp withoutTimes() {
    return digest.isEmpty() ? this : new FileStamp(bytes, digest, "");
  }
}
