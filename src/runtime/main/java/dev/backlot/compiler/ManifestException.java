package dev.backlot.compiler;

import java.io.IOException;

/** A manifest has a mistake. The message gives the file, the line and column, and what is wrong. */
public final class ManifestException extends IOException {
  public ManifestException(String message) {
    super(message);
  }
}
