package dev.backlot.importer.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.compiler.CompileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * What a file says it is.
 *
 * @param extension in lower case, without the dot
 * @param head the first bytes, one character each
 */
public record Signature(String extension, String head) {
  private static final int HEAD_BYTES = 4096;

  /** Reads a file's start, and refuses the things that merely stand in for an asset. */
  public static Signature of(Path file) throws IOException {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    try (InputStream in = Files.newInputStream(file)) {
      Signature signature =
          new Signature(
              name.substring(name.lastIndexOf('.') + 1),
              new String(in.readNBytes(HEAD_BYTES), ISO_8859_1));
      signature.refuseStandIns();
      return signature;
    }
  }

  public boolean startsWith(String magic) {
    return head.startsWith(magic);
  }

  private void refuseStandIns() throws CompileException {
    if (head.isEmpty()) {
      throw Faults.damaged("The file is empty. It may still be being copied.");
    }
    if (startsWith("version https://git-lfs.")) {
      throw Faults.unsupported(
          "This is a Git LFS pointer, not the file itself. Run \"git lfs pull\" to fetch it.");
    }
    if (startsWith("\0\5\26\7")) {
      throw Faults.unsupported(
          "This is metadata that macOS keeps about another file, not an asset.");
    }
    String text = head.stripLeading().toLowerCase(Locale.ROOT);
    if (text.startsWith("<!doctype html") || text.startsWith("<html")) {
      throw Faults.unsupported(
          "This is a web page that was saved under an asset's name. Download the file again.");
    }
  }
}
