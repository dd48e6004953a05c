package dev.backlot.importer.references;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.Location;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Path;

/** Reads a file of any size byte by byte, and knows where it is. */
final class ByteScanner implements Closeable {
  /** No reference is longer, so no more of a line or a string is kept. */
  private static final int LONGEST_TEXT = 1 << 14;

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final byte[] text = new byte[LONGEST_TEXT];
  private long base;
  private int at;
  private int filled;

  ByteScanner(Path file) throws IOException {
    in = Location.open(file);
  }

  long position() {
    return base + at;
  }

  /** Returns -1 at the end. */
  int peek() throws IOException {
    if (at == filled) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      base += filled;
      at = 0;
      filled = Math.max(0, in.read(buffer));
    }
    return at < filled ? buffer[at] & 255 : -1;
  }

  int next() throws IOException {
    int next = peek();
    at += next < 0 ? 0 : 1;
    return next;
  }

  /** Stops before either byte, and returns what it passed with one character a byte. */
  String until(int one, int other) throws IOException {
    int length = 0;
    for (int next = peek(); next >= 0 && next != one && next != other; next = peek()) {
      at++;
      if (length < LONGEST_TEXT) {
        text[length++] = (byte) next;
      }
    }
    return new String(text, 0, length, ISO_8859_1);
  }

  /** Turns such characters into what their author typed. */
  static String decoded(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
