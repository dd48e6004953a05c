package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An image or a cube map, ready for upload.
 *
 * @param srgb whether the mips were filtered as sRGB colour. How to read the texels is for the
 *     material's slot to say.
 * @param levels the largest first, each half the size of the one before, rounded down
 * @param storage owns every buffer of this texture
 */
public record Texture(
    TextureFacts facts, PixelFormat format, boolean srgb, List<Level> levels, Storage storage) {

  public Texture {
    levels = List.copyOf(levels);
  }

  /**
   * It is equal only to itself: comparing buffers would be slow, and unsafe once they are freed.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  /**
   * Returns what it would take with its mips at its source's size, also if this is a smaller
   * version.
   */
  public long bytesAtFullSize() {
    Level last = levels.get(levels.size() - 1);
    long bytes = 0;
    for (int width = facts.width(), height = facts.height();
        ;
        width = Math.max(1, width / 2), height = Math.max(1, height / 2)) {
      bytes += format.bytes(width, height) * facts.faces();
      if (width <= last.width() && height <= last.height()) {
        return bytes;
      }
    }
  }

  /**
   * One mip level.
   *
   * @param faces one image, or six in the order +X, -X, +Y, -Y, +Z, -Z; the top row comes first
   */
  public record Level(int width, int height, List<ByteBuffer> faces) {
    public Level {
      faces = List.copyOf(faces);
    }

    @Override
    public List<ByteBuffer> faces() {
      return faces.stream().map(Views::of).toList();
    }

    /**
     * It is equal only to itself: comparing buffers would be slow, and unsafe once they are freed.
     */
    @Override
    public boolean equals(@Nullable Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(this);
    }
  }
}
