package dev.backlot.ui.shell;

import dev.backlot.base.Location;
import java.nio.file.Path;

/** A path that the user wants to see, and what the disk says of it. */
public record OpenRequest(Path path, boolean folder, boolean exists) {
  /** Asks the disk, and so is not for the FX thread. */
  public static OpenRequest of(Path given) {
    Path path = given.toAbsolutePath().normalize();
    return new OpenRequest(path, Location.isFolder(path), Location.exists(path));
  }

  boolean isFile() {
    return exists && !folder;
  }
}
