package dev.backlot.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Short names for contents: 32 hexadecimal digits of their SHA-256. */
public final class Digest {
  private Digest() {}

  public static String of(List<String> parts) {
    return of(String.join("\0", parts).getBytes(UTF_8));
  }

  public static String of(byte[] contents) {
    return digits(sha256().digest(contents));
  }

  /** Reads a file through. An interrupt ends that. */
  public static String of(Path file) throws IOException {
    MessageDigest digest = sha256();
    try (FileChannel in = FileChannel.open(file)) {
      for (ByteBuffer piece = ByteBuffer.allocate(1 << 16); in.read(piece.clear()) >= 0; ) {
        digest.update(piece.flip());
      }
    }
    return digits(digest.digest());
  }

  private static String digits(byte[] digest) {
    return HexFormat.of().formatHex(digest, 0, 16);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("Every Java runtime has SHA-256.", e);
    }
  }
}
