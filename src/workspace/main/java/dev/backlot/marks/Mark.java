package dev.backlot.marks;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The key of one row of what the user keeps. Every edit is a change to such rows, so one way of
 * storing, undoing and merging serves them all.
 *
 * @param name empty for a kind that has none
 * @param file absolute; null for a saved search, and for the row that makes a collection exist
 */
public record Mark(Kind kind, String name, @Nullable Path file) {
  /** These names are stored. */
  public enum Kind {
    FAVOURITE,
    TAG,
    COLLECTION,
    /** Its value is the text. */
    NOTE,
    /** Its value is the query. */
    SEARCH,
    /** The saved search of this name should find nothing. */
    BUDGET,
    ROOT,
    /** Its value is what a texture is a map of, where its name misleads. */
    ROLE,
    /**
     * Its name is one of a model's materials, or empty for all. Its value is the textures that are
     * tried on it, one a line, as paths from the model's folder.
     */
    TRIED,
    /**
     * Its value is a {@link FileIdentity}, or under the name "origin", where its marks came from.
     */
    FILE
  }

  /** What an edit did to one row; null where there was, or is, no row. */
  public record Change(Mark mark, @Nullable String before, @Nullable String after) {
    /** Returns this change for where its file has gone. */
    public Change moved(Map<Path, Path> moves) {
      Path to = mark.file() == null ? null : moves.get(mark.file());
      return to == null ? this : new Change(new Mark(mark.kind(), mark.name(), to), before, after);
    }
  }
}
