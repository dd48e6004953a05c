package dev.backlot.importer.image;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture.Level;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A decoded image, with the mips that its file had.
 *
 * @param encoding for people: "PNG, 16-bit RGBA"
 */
record DecodedImage(
    String encoding, PixelFormat format, Space space, List<Level> levels, int orientation) {
  DecodedImage(String encoding, PixelFormat format, Space space, List<Level> levels) {
    this(encoding, format, space, levels, 1);
  }

  /** Returns this with an EXIF orientation. A number that EXIF does not define means none. */
  DecodedImage oriented(long exif) {
    return new DecodedImage(
        encoding, format, space, levels, exif >= 1 && exif <= 8 ? (int) exif : 1);
  }

  /** What the file says of its colour space. */
  enum Space {
    SRGB,
    LINEAR,
    UNSTATED
  }

  static DecodedImage of(
      String encoding, PixelFormat format, int width, int height, ByteBuffer texels) {
    return new DecodedImage(
        encoding, format, Space.UNSTATED, List.of(new Level(width, height, List.of(texels))));
  }

  /** Describes a plain image for people. */
  static String encoding(String container, int bits, int channels) {
    String layout = List.of("grey", "grey and alpha", "RGB", "RGBA").get(channels - 1);
    return container + ", " + bits + "-bit " + layout;
  }

  Level top() {
    return levels.get(0);
  }
}
