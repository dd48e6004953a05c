package dev.backlot.catalog.problems;

import java.nio.file.Path;

/**
 * Something about a file that its owner would want to mend or know.
 *
 * @param cause a heading that all problems with the same remedy share
 */
public record Problem(Kind kind, Path path, String message, String cause) {
  public Problem(Kind kind, Path path, String message) {
    this(kind, path, message, kind.cause);
  }

  /** The kinds of problem, the gravest first. */
  public enum Kind {
    FAILED("failed", true, "Cannot be loaded"),
    UNREADABLE("unreadable", true, "Cannot be opened"),
    MISSING("missing", true, "Refers to a file that was not found"),
    BUDGET("budget", true, "Over a budget"),
    GUESSED("guessed", false, "Refers to a file that lies in another folder"),
    UNUSED("unused", false, "Unused textures"),
    /** Why some textures are not called unused. */
    UNSURE("unsure", false, "Folders in which unused textures cannot be told"),
    DUPLICATE("duplicate", false, "Duplicates");

    private final String label;
    private final boolean error;
    private final String cause;

    Kind(String label, boolean error, String cause) {
      this.cause = cause;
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
