package dev.backlot.format;

import org.jspecify.annotations.Nullable;

/**
 * What the source image is, whatever size it was compiled to.
 *
 * @param encoding for people: "PNG, 16-bit RGBA"
 * @param faces 6 for a cube map, else 1
 * @param alpha whether any texel may be less than opaque
 * @param mean of the stored R, G, B and A, from 0 to 255; null for HDR and BC7 images
 * @param orientation EXIF's number, from 1 (upright) to 8, which says how a photo is turned for
 *     viewing. Its texels, width and height are as stored, since that is what models lay their UVs
 *     on.
 */
public record TextureFacts(
    String encoding,
    int width,
    int height,
    int faces,
    boolean alpha,
    @Nullable Vec4 mean,
    int orientation) {
  /** Describes an image that is stored upright. */
  public TextureFacts(
      String encoding, int width, int height, int faces, boolean alpha, @Nullable Vec4 mean) {
    this(encoding, width, height, faces, alpha, mean, 1);
  }

  /** Returns whether the rows are columns once the image is upright. */
  public boolean sideways() {
    return orientation >= 5;
  }

  /** Returns the width once the image is upright. */
  public int uprightWidth() {
    return sideways() ? height : width;
  }

  /** Returns the height once the image is upright. */
  public int uprightHeight() {
    return sideways() ? width : height;
  }

  /** Returns whether it has no colour on average, as a height map has none and a normal map has. */
  public boolean isGrey() {
    return mean != null && Math.abs(mean.x() - mean.y()) <= 4 && Math.abs(mean.y() - mean.z()) <= 4;
  }
}
