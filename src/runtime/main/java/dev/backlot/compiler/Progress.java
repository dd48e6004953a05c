package dev.backlot.compiler;

/** Watches one compile, and may stop it. Called on the thread that asked for the compile. */
@FunctionalInterface
public interface Progress {
  /** Ignores progress and never cancels. */
  Progress NONE = (stage, fraction) -> {};

  /** Says what is being done, and how much of the job is done: from 0 to 1, never falling. */
  void report(String stage, double fraction);

  /** Asked many times a second. Once true, the compile ends within a second. */
  default boolean cancelled() {
    return false;
  }
}
