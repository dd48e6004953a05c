package dev.backlot.catalog.entry;

import dev.backlot.base.Location;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.marks.MarkFollower;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * A model or texture as the file system describes it.
 *
 * @param modified in milliseconds since the epoch
 */
public record AssetFile(Path path, AssetKind kind, long bytes, long modified) {
  public static AssetFile of(Path path, AssetKind kind, BasicFileAttributes attributes) {
    return new AssetFile(path, kind, attributes.size(), attributes.lastModifiedTime().toMillis());
  }

  /** Asks the disk. A file that is not there has no size and no time. */
  public static AssetFile of(Path path, AssetKind kind) {
    try {
      return of(path, kind, Location.attributes(path));
    } catch (IOException e) {
      return new AssetFile(path, kind, 0, 0);
    }
  }

  public MarkFollower.Listed listed() {
    return new MarkFollower.Listed(path, bytes, modified);
  }
}
