package dev.backlot.importer.source;

import dev.backlot.compiler.Job;
import dev.backlot.format.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A stretch of a file. It is read and not mapped, since a mapping locks the file on Windows and
 * kills the process if an exporter rewrites the file meanwhile.
 */
public record FileRange(Path file, long offset, long length) {
  /** Returns the range that covers a whole file. */
  public static FileRange of(Path file) throws IOException {
    return new FileRange(file, 0, Files.size(file));
  }

  /** Returns a part of this range; the caller has checked that it fits. */
  public FileRange part(long start, long bytes) {
    return new FileRange(file, offset + start, bytes);
  }

  /** Reads the range into memory that the storage owns. */
  public ByteBuffer read(Job job, Storage storage) throws IOException {
    ByteBuffer bytes = storage.allocate(Faults.checkBuffer(job.limits(), length, "The data"));
    try (FileChannel channel = FileChannel.open(file)) {
      while (bytes.hasRemaining()) {
        if (channel.read(bytes, offset + bytes.position()) < 0) {
          throw Faults.cut(offset + bytes.position(), offset + length, "bytes");
        }
      }
    }
    return bytes.flip();
  }
}
