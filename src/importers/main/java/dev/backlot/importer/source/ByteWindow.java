package dev.backlot.importer.source;

import dev.backlot.compiler.Job;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Slides over a file of any size from start to end, and reports how far it has come. */
public final class ByteWindow implements Closeable {
  /** The share of a model's job that reading its source stands for. */
  public static final double READING_SHARE = 0.6;

  private static final int USUAL_BYTES = 1 << 18;

  private final Job job;
  private final boolean reports;
  private final InputStream in;
  private final long size;
  private long fetched;
  private ByteBuffer view;

  byte[] bytes;
  int position;
  int limit;

  public ByteWindow(Job job, Path file) throws IOException {
    this.job = job;
    reports = file.equals(job.source());
    size = Files.size(file);
    bytes = new byte[(int) Math.min(USUAL_BYTES, size + 16)];
    view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    in = Files.newInputStream(file);
  }

  /** Returns how many bytes of the file have not been taken. */
  public long remaining() {
    return size - fetched + (limit - position);
  }

  /** Brings so many bytes into the window; returns false if the file has too few left. */
  public boolean has(int count) throws IOException {
    while (limit - position < count) {
      if (!fetch()) {
        return false;
      }
    }
    return true;
  }

  /** Passes bytes that {@link #has} vouched for, and returns their place in {@link #view}. */
  public int take(int count) {
    position += count;
    return position - count;
  }

  /** Returns the window, little-endian at first. It is valid until the next {@link #has}. */
  public ByteBuffer view() {
    return view;
  }

  /** Moves what is left to the front and reads more behind it; returns false at the end. */
  boolean fetch() throws IOException {
    System.arraycopy(bytes, position, bytes, 0, limit - position);
    limit -= position;
    position = 0;
    if (limit == bytes.length) {
      bytes = Arrays.copyOf(bytes, Faults.checkBuffer(job.limits(), 2L * limit, "One line"));
      view = ByteBuffer.wrap(bytes).order(view.order());
    }
    int count = in.read(bytes, limit, bytes.length - limit);
    if (count < 0) {
      return false;
    }
    limit += count;
    fetched += count;
    if (reports) {
      job.progress("Reading", READING_SHARE * Math.min(1, (double) fetched / size));
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
