package dev.backlot.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Short names for long descriptions. */
final class Digest {
  private Digest() {}

  /** Returns 32 hexadecimal digits. */
  static String of(List<String> parts) {
    try {
      byte[] text = String.join("\0", parts).getBytes(UTF_8);
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("Every Java runtime has SHA-256.", e);
    }
  }
}
