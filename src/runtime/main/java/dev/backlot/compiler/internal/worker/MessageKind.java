package dev.backlot.compiler.internal.worker;

/** The first field of a message between the compiler and a worker. */
public enum MessageKind {
  /** To the worker: the jar or "", class, source, output, seven limits, then arguments. */
  COMPILE,
  /** To the worker: the answer to a question, or "" for none. */
  ANSWER,
  /** Asks for a side file: the reference, and the file that makes it. */
  FIND,
  /** Asks the same, without reporting a reference. */
  EXISTS,
  /** Asks how to name an asset: the reference, the file that makes it, then arguments. */
  LINK,
  /** Asks how to name an asset just written beside the output: its path, then arguments. */
  EMBED,
  /** The stage and the fraction. */
  PROGRESS,
  /** A warning. */
  WARN,
  /** The job succeeded. */
  DONE,
  /** The job failed: the reason, the message, a stack trace or "", and whether to go on. */
  FAILED,
  /** Stands for the end of the worker's output. */
  EXITED
}
