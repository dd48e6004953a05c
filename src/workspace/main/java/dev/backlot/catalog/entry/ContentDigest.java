package dev.backlot.catalog.entry;

import java.nio.file.Path;

/**
 * What tells a copy of an asset.
 *
 * @param value of its bytes, and those of all that it names
 * @param file equal for all the names of one file
 * @param link whether it is reached through a link
 */
public record ContentDigest(String value, Object file, boolean link) {
  /** Returns one that no other asset has. */
  public static ContentDigest unique(Path path) {
    return new ContentDigest(path.toString(), path, false);
  }
}
