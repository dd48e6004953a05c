package dev.backlot.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Short names for contents: 32 hexadecimal digits of their SHA-256. */
public final class Digest {
  public static final int DIGITS = 32;

  private Digest() {}

  public static String of(List<String> parts) {
    return of(String.join("\0", parts).getBytes(UTF_8));
  }

  public static String of(byte[] contents) {
    return whole(contents).substring(0, DIGITS);
  }

  /** Returns all 64 digits. */
  public static String whole(byte[] contents) {
    return HexFormat.of().formatHex(sha256().digest(contents));
  }

  /** Reads a file through. An interrupt ends that. */
  public static String of(Path file) throws IOException {
    return whole(file).substring(0, DIGITS);
  }

  /** Returns all 64 digits. */
  public static String whole(Path file) throws IOException {
    MessageDigest digest = sha256();
    try (InputStream in = Location.open(file)) {
      byte[] piece = new byte[1 << 14];
      for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        digest.update(piece, 0, count);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  public static String ofWritten(FileContents contents) throws IOException {
    MessageDigest digest = sha256();
    contents.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return HexFormat.of().formatHex(digest.digest()).substring(0, DIGITS);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("Every Java runtime has SHA-256.", e);
    }
  }
}
