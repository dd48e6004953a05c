package dev.backlot.render.scene;

/** Something could not be drawn. The message is for the user. */
public final class RenderException extends RuntimeException {
  public RenderException(String message) {
    super(message);
  }

  public RenderException(String message, Throwable cause) {
    super(message, cause);
  }
}
