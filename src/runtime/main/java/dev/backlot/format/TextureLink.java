package dev.backlot.format;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/**
 * A texture that a model uses.
 *
 * @param name the reference as the source file writes it, or an embedded image's name
 * @param path where it is, with forward slashes: absolute, or relative to the folder of the
 *     compiled model. Empty if it is missing.
 */
public record TextureLink(String name, Origin origin, String path) {
  /**
   * Returns where it leads from a compiled model; empty if it is missing. A compiled file may come
   * from anywhere, so it may not lead onto another network share.
   */
  public Optional<Path> file(Path model) {
    try {
      Path file = model.resolveSibling(path).normalize();
      boolean share = path.replace('\\', '/').startsWith("//");
      return origin == Origin.MISSING || (share && !Objects.equals(file.getRoot(), model.getRoot()))
          ? Optional.empty()
          : Optional.of(file);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Where the source kept the image. */
  public enum Origin {
    FILE,
    EMBEDDED,
    MISSING
  }
}
