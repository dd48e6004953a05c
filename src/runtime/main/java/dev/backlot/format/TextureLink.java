package dev.backlot.format;

/**
 * A texture that a model uses.
 *
 * @param name the reference as the source file writes it, or an embedded image's name
 * @param path where it is, with forward slashes: absolute, or relative to the folder of the
 *     compiled model. Empty if it is missing.
 */
public record TextureLink(String name, Origin origin, String path) {
  /** Where the source kept the image. */
  public enum Origin {
    FILE,
    EMBEDDED,
    MISSING
  }
}
