package dev.backlot.render;

import java.nio.IntBuffer;

/**
 * Memory that a preview frame is drawn into, each pixel as {@code 0xAARRGGBB}.
 *
 * @param buffer direct, with {@code width * height} pixels
 * @param density pixels to one unit of the window's layout: 2 on most HiDPI screens
 */
public record Pixels(IntBuffer buffer, int width, int height, double density) {
  public Pixels {
    if (!buffer.isDirect() || buffer.capacity() < (long) width * height) {
      throw new IllegalArgumentException("A frame needs a direct buffer of its size.");
    }
  }
}
