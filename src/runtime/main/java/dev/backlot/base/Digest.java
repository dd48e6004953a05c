package dev.backlot.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Short names for long descriptions. */
public final class Digest {
  private Digest() {}

  /** Returns 32 hexadecimal digits. */
  public static String of(List<String> parts) {
    return digits(sha256().digest(String.join("\0", parts).getBytes(UTF_8)));
  }

  /** Returns 32 hexadecimal digits for a file's contents. */
  public static String of(Path file) throws IOException {
    MessageDigest digest = sha256();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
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
