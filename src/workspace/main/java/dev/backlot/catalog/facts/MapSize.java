package dev.backlot.catalog.facts;

import dev.backlot.format.Texture;

/**
 * One texture that loading an asset brings into memory.
 *
 * @param id the same for each asset that shares it
 * @param bytes with its mips
 */
public record MapSize(String id, int width, int height, long bytes) {
  public static MapSize of(String id, Facts.OfTexture facts) {
    return new MapSize(id, facts.texture().width(), facts.texture().height(), facts.bytes());
  }

  static MapSize of(String id, Texture texture) {
    return new MapSize(
        id, texture.facts().width(), texture.facts().height(), texture.bytesAtFullSize());
  }

  public boolean isPowerOfTwo() {
    return Integer.bitCount(width) == 1 && Integer.bitCount(height) == 1;
  }
}
