package dev.backlot.importer.image;

import dev.backlot.format.PixelFormat;
import java.nio.ByteBuffer;

/** Reads single texels of BC1 to BC5, by the Khronos Data Format Specification. */
final class Blocks {
  private Blocks() {}

  static boolean reads(PixelFormat format) {
    return format.name().matches("BC[1-5]");
  }

  /** Returns one channel of a texel, from 0 to 1. */
  static float value(ByteBuffer image, PixelFormat format, int width, int x, int y, int channel) {
    int at = (y / 4 * ((width + 3) / 4) + x / 4) * (int) format.bytes(1, 1);
    int texel = 4 * (y % 4) + x % 4;
    return switch (format) {
      case BC1 -> colour(image, at, texel, channel, true);
      case BC2 ->
          channel == 3
              ? (image.getLong(at) >> (4 * texel) & 15) / 15f
              : colour(image, at + 8, texel, channel, false);
      case BC3 ->
          channel == 3
              ? ramp(image.getLong(at), texel)
              : colour(image, at + 8, texel, channel, false);
      case BC4 -> channel == 3 ? 1 : ramp(image.getLong(at), texel);
      default -> channel < 2 ? ramp(image.getLong(at + 8 * channel), texel) : channel - 2;
    };
  }

  private static float colour(ByteBuffer image, int at, int texel, int channel, boolean holes) {
    int first = image.getChar(at);
    int second = image.getChar(at + 2);
    int index = image.getInt(at + 4) >> (2 * texel) & 3;
    boolean three = holes && first <= second;
    if (three && index == 3) {
      return 0;
    } else if (channel == 3) {
      return 1;
    }
    int shift = channel == 0 ? 11 : channel == 1 ? 5 : 0;
    int most = channel == 1 ? 63 : 31;
    float share = index < 2 ? index : three ? 0.5f : (index - 1) / 3f;
    return ((first >> shift & most) * (1 - share) + (second >> shift & most) * share) / most;
  }

  private static float ramp(long block, int texel) {
    int first = (int) block & 255;
    int second = (int) (block >> 8) & 255;
    int index = (int) (block >> (16 + 3 * texel)) & 7;
    if (first <= second && index >= 6) {
      return index - 6;
    }
    float share = index < 2 ? index : (index - 1) / (first > second ? 7f : 5f);
    return (first * (1 - share) + second * share) / 255;
  }
}
