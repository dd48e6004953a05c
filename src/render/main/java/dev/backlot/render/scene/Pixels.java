package dev.backlot.render.scene;

import java.nio.IntBuffer;

/**
 * Memory that a preview frame is drawn into, each pixel as {@code 0xAARRGGBB}.
 *
 * @param buffer direct, with at least {@code height} rows
 * @param stride pixels from the start of one row to the next
 * @param density pixels to one unit of the window's layout: 2 on most HiDPI screens
 */
public record Pixels(IntBuffer buffer, int stride, int width, int height, double density) {
  public Pixels {
    if (!buffer.isDirect() || width > stride || buffer.capacity() < (long) stride * height) {
      throw new IllegalArgumentException("A frame needs a direct buffer of its size.");
    }
  }
}
