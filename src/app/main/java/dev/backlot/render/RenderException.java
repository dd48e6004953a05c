package dev.backlot.render;

/** Something could not be drawn. The message is for the user. */
public final class RenderException extends RuntimeException {
  RenderException(String message) {
    super(message);
  }

  RenderException(String message, Throwable cause) {
    super(message, cause);
  }
}
