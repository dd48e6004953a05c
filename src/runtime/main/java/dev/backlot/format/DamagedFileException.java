package dev.backlot.format;

import java.io.IOException;

/** A compiled file is cut short, altered, of another kind, or from a later version of Backlot. */
public final class DamagedFileException extends IOException {
  public DamagedFileException(String message) {
    super(message);
  }

  public DamagedFileException(String message, Throwable cause) {
    super(message, cause);
  }
}
