package dev.backlot.compiler;

import java.io.IOException;

/** A source could not be compiled. The message is a plain sentence for the user. */
public final class CompileException extends IOException {
  private final Reason reason;

  public CompileException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }

  /** The kinds of failure. */
  public enum Reason {
    /** The source, or a file that it cannot do without, is missing or unreadable. */
    NOT_FOUND,
    /** No plug-in reads this format, or this feature of it. */
    UNSUPPORTED,
    /** The source is cut short or breaks its format's rules. */
    DAMAGED,
    /** The source passes one of the {@link Limits}. */
    TOO_LARGE,
    /** The caller gave up. */
    CANCELLED,
    /** The worker crashed or hung, the plug-in has a fault, or the output could not be written. */
    FAILED
  }
}
