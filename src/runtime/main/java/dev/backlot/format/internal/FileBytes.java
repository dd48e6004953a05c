package dev.backlot.format.internal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads a file at chosen places. One in a jar is read as a stream, because the JDK would otherwise
 * copy all of it first.
 */
public final class FileBytes implements Closeable {
  private final Path file;
  private final long size;
  private ReadableByteChannel channel;
  private long position;

  public FileBytes(Path file) throws IOException {
    this.file = file;
    size = Files.size(file);
    channel = open();
  }

  /** Tells whether a part of a file can be read without all that comes before it. */
  public static boolean isOnDisk(Path file) {
    return file.getFileSystem().equals(FileSystems.getDefault());
  }

  private ReadableByteChannel open() throws IOException {
    return isOnDisk(file)
        ? FileChannel.open(file)
        : Channels.newChannel(Files.newInputStream(file));
  }

  public long size() throws IOException {
    return channel instanceof FileChannel onDisk ? onDisk.size() : size;
  }

  /** Fills a buffer, and returns false if the file ends first. */
  public boolean fill(ByteBuffer into, long from) throws IOException {
    if (channel instanceof FileChannel onDisk) {
      onDisk.position(from);
      return fill(into);
    }
    if (from < position) {
      channel.close();
      channel = open();
      position = 0;
    }
    while (position < from) {
      if (!fill(ByteBuffer.allocate((int) Math.min(1 << 16, from - position)))) {
        return false;
      }
    }
    return fill(into);
  }

  private boolean fill(ByteBuffer into) throws IOException {
    position += into.remaining();
    while (into.hasRemaining()) {
      if (channel.read(into) < 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
