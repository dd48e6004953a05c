package dev.backlot.compiler;

import java.io.IOException;

/** A manifest has a mistake. The message gives the file, the line and column, and what is wrong. */
public final class ManifestException extends IOException {
  /** Takes a sentence for the user. */
  public ManifestException(String message) {
    super(message);
  }
}
