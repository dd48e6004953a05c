package dev.backlot.catalog.problems;

import java.nio.file.Path;

/** Something about a file that its owner would want to mend or know. */
public record Problem(Kind kind, Path path, String message) {

  /** The kinds of problem, the gravest first. */
  public enum Kind {
    FAILED("failed", true),
    UNREADABLE("unreadable", true),
    MISSING("missing", true),
    BUDGET("budget", true),
    GUESSED("guessed", false),
    UNUSED("unused", false),
    /** Why some textures are not called unused. */
    UNSURE("unsure", false),
    DUPLICATE("duplicate", false);

    private final String label;
    private final boolean error;

    Kind(String label, boolean error) {
      this.label = label;
      this.error = error;
    }

    public String label() {
      return label;
    }

    /** Returns whether this fails a check; the others are notes. */
    public boolean isError() {
      return error;
    }
  }
}
