package dev.backlot.compiler.internal.remote;

import dev.backlot.base.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes on the server, under their SHA-256. */
public record Blob(String sha256, long bytes) {
  /** Refuses anything else, since it becomes part of a URL. */
  public Blob {
    if (!sha256.matches("[0-9a-f]{64}") || bytes < 0) {
      throw new IllegalArgumentException("This is no digest.");
    }
  }

  public static Blob of(byte[] contents) {
    return new Blob(Digest.whole(contents), contents.length);
  }

  public static Blob of(Path file) throws IOException {
    return new Blob(Digest.whole(file), Files.size(file));
  }

  String path() {
    return "cas/" + sha256;
  }
}
