package dev.backlot.compiler;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that a source names.
 *
 * @param written as the source writes it
 * @param found absolute; null if it is missing, or is left out for lying outside
 * @param guessed whether it is not quite where the source says, so that an engine may miss it
 * @param outside the file that it leads to, if that is beyond the source's reach; else null
 * @param tried the places where it was not, in order
 */
public record Reference(
    String written,
    Kind kind,
    @Nullable Path found,
    boolean guessed,
    @Nullable Path outside,
    List<Path> tried) {
  public Reference {
    tried = List.copyOf(tried);
  }

  /** What the compiler does with a file. */
  public enum Kind {
    /** Its contents go into the output: a material library, a buffer. */
    SIDE_FILE,
    /** It stays an asset of its own, which the output names: a texture. */
    LINK
  }
}
