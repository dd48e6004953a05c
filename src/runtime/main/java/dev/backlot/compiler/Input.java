package dev.backlot.compiler;

import dev.backlot.base.CaseFold;
import java.nio.file.Path;

/**
 * One thing that an output depends on, as it was when the compiler looked. Keep a result's inputs
 * to ask {@link ResourceCompiler#isFresh} later.
 *
 * @param path absolute; the source, for an input that is not a file
 * @param stamp for the compiler alone to read
 */
public record Input(Kind kind, Path path, String stamp) {

  /** Tells whether a change to this file or folder may have made the input stale. */
  public boolean concerns(Path changed) {
    if (kind == Kind.ID) {
      return true;
    }
    Path plain = path.normalize();
    int names = changed.getNameCount();
    if (names > plain.getNameCount()) {
      return false;
    }
    for (int i = names - 1; i >= 0; i--) {
      if (!CaseFold.of(plain.getName(i)).equals(CaseFold.of(changed.getName(i)))) {
        return false;
      }
    }
    return true;
  }

  /** What about the path matters. */
  public enum Kind {
    /** The file was read. */
    CONTENTS,
    /** A file was looked for here, in any letter case, whether or not one was there. */
    LOOKUP,
    /** A file that the source names lay within its reach, or did not. */
    REACH,
    /** The list of search folders was consulted. */
    SEARCH_FOLDERS,
    /**
     * The plug-in that compiled the source, in its version and under its limits, or a program that
     * it ran.
     */
    PLUGIN,
    /** This file names an id that no file of its engine's project had. */
    ID
  }
}
