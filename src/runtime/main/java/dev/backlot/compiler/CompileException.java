package dev.backlot.compiler;

import java.io.IOException;
import java.util.List;

/** A source could not be compiled. The message is a plain sentence for the user. */
public final class CompileException extends IOException {
  private final Reason reason;
  private final List<Input> inputs;
  private final List<Reference> references;
  private final String detail;

  public CompileException(Reason reason, String message) {
    this(reason, message, List.of(), List.of(), "");
  }

  /** Creates a failure with what its job had met. A plug-in need not: the compiler adds that. */
  public CompileException(
      Reason reason,
      String message,
      List<Input> inputs,
      List<Reference> references,
      String detail) {
    super(message);
    this.reason = reason;
    this.inputs = List.copyOf(inputs);
    this.references = List.copyOf(references);
    this.detail = detail;
  }

  public Reason reason() {
    return reason;
  }

  /** Returns what the job had looked at. Trying again is worthwhile once one of them changes. */
  public List<Input> inputs() {
    return inputs;
  }

  /** Returns the references that the job had met, among them any that it could not do without. */
  public List<Reference> references() {
    return references;
  }

  /** Returns the worker's stack trace or crash report, for a plug-in's author; often empty. */
  public String detail() {
    return detail;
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
