package dev.backlot.compiler.internal.remote;

import dev.backlot.base.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Bytes on the server, under their SHA-256. */
public record Blob(String sha256, long bytes) {
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{64}");

  /** Refuses anything else, since it becomes part of a URL. */
  public Blob {
    if (!DIGEST.matcher(sha256).matches() || bytes < 0) {
      throw new IllegalArgumentException("This is no digest.");
    }
  }

  public static Blob of(Path file) throws IOException {
    return new Blob(Digest.whole(file), Files.size(file));
  }

  String path() {
    return "cas/" + sha256;
  }
}
