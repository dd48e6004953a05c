package dev.backlot.importer.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Decodes ETC1 and ETC2, which desktop GPUs lack, by the Khronos Data Format Specification.
 *
 * @param withAlpha whether an EAC alpha block comes before each colour block
 * @param punchThrough whether the bit that picks the differential mode means "opaque" instead
 */
record Etc(boolean withAlpha, boolean punchThrough) {
  private static final int[] SMALL_STEPS = {2, 5, 9, 13, 18, 24, 33, 47};
  private static final int[] LARGE_STEPS = {8, 17, 29, 42, 60, 80, 106, 183};
  private static final int[] DISTANCES = {3, 6, 11, 16, 23, 32, 41, 64};

  /** The first four of each table's steps, negated; the last four are one less than these. */
  private static final int[][] ALPHA_STEPS = {
    {3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13},
    {3, 6, 8, 12}, {3, 7, 9, 11}, {4, 7, 8, 11}, {3, 5, 8, 11},
    {2, 6, 8, 10}, {2, 5, 8, 10}, {2, 4, 8, 10}, {2, 5, 7, 10},
    {3, 4, 7, 10}, {1, 2, 3, 10}, {4, 6, 8, 9}, {3, 5, 7, 9}
  };

  void decode(ByteBuffer stored, int width, int height, ByteBuffer rgba) {
    ByteBuffer blocks = stored.duplicate().order(ByteOrder.BIG_ENDIAN);
    for (int top = 0; top < height; top += 4) {
      for (int left = 0; left < width; left += 4) {
        long alpha = withAlpha ? blocks.getLong() : 0;
        long block = blocks.getLong();
        for (int y = 0; y < 4 && top + y < height; y++) {
          for (int x = 0; x < 4 && left + x < width; x++) {
            int texel = texel(block, x, y);
            texel = withAlpha ? (texel & 0xFFFFFF) | alpha(alpha, 4 * x + y) << 24 : texel;
            rgba.putInt(4 * ((top + y) * width + left + x), texel);
          }
        }
      }
    }
  }

  /** Decodes EAC R11 to 16-bit grey, or RG11 to 16-bit RGBA. Signed values get 0 in the middle. */
  static void decodeEac(
      ByteBuffer stored, int width, int height, boolean signed, int channels, ByteBuffer texels) {
    ByteBuffer blocks = stored.duplicate().order(ByteOrder.BIG_ENDIAN);
    int across = (width + 3) / 4;
    for (int i = 0; i < width * height; i++) {
      int x = i % width;
      int y = i / width;
      for (int channel = 0; channel < channels; channel++) {
        long block = blocks.getLong(8 * ((y / 4 * across + x / 4) * channels + channel));
        int base =
            signed ? 8 * Math.max(-127, (int) (block >> 56)) + 1023 : 8 * bits(block, 56, 8) + 4;
        int most = signed ? 2046 : 2047;
        int value = base + step(block, 4 * (x % 4) + y % 4) * Math.max(1, 8 * bits(block, 52, 4));
        texels.putChar((char) ((Math.max(0, Math.min(most, value)) * 65535 + most / 2) / most));
      }
      if (channels == 2) {
        texels.putInt(0xFFFF0000);
      }
    }
    texels.clear();
  }

  private static int alpha(long block, int texel) {
    return clamp(bits(block, 56, 8) + bits(block, 52, 4) * step(block, texel));
  }

  private static int step(long block, int texel) {
    int index = bits(block, 45 - 3 * texel, 3);
    int step = ALPHA_STEPS[bits(block, 48, 4)][index % 4];
    return index < 4 ? -step : step - 1;
  }

  private int texel(long block, int x, int y) {
    int index = bits(block, 16 + 4 * x + y, 1) << 1 | bits(block, 4 * x + y, 1);
    boolean differential = punchThrough || bits(block, 33, 1) == 1;
    boolean holes = punchThrough && bits(block, 33, 1) == 0;
    // A second colour that overflows in red, green or blue picks the T, H or planar mode.
    int overflow = differential ? 0 : 3;
    while (overflow < 3 && second(block, overflow) >>> 5 == 0) {
      overflow++;
    }
    if (holes && index == 2 && overflow != 2) {
      return 0;
    }
    int texel = 0xFF000000;
    for (int channel = 0; channel < 3; channel++) {
      int value =
          switch (overflow) {
            case 0 -> modeT(block, channel, index);
            case 1 -> modeH(block, channel, index);
            case 2 -> planar(block, channel, x, y);
            default -> {
              boolean far = (bits(block, 32, 1) == 1 ? y : x) >= 2;
              int table = bits(block, far ? 34 : 37, 3);
              int step = index % 2 == 1 ? LARGE_STEPS[table] : holes ? 0 : SMALL_STEPS[table];
              yield halfColour(block, channel, differential, far) + (index < 2 ? step : -step);
            }
          };
      texel |= clamp(value) << (8 * channel);
    }
    return texel;
  }

  private static int second(long block, int channel) {
    return bits(block, 59 - 8 * channel, 5) + (bits(block, 56 - 8 * channel, 3) << 29 >> 29);
  }

  private static int halfColour(long block, int channel, boolean differential, boolean far) {
    return differential
        ? widen(far ? second(block, channel) : bits(block, 59 - 8 * channel, 5), 5)
        : 17 * bits(block, (far ? 56 : 60) - 8 * channel, 4);
  }

  private static int modeT(long block, int channel, int index) {
    if (index == 0) {
      int red = bits(block, 59, 2) << 2 | bits(block, 56, 2);
      return 17 * (channel == 0 ? red : bits(block, 56 - 4 * channel, 4));
    }
    int distance = DISTANCES[bits(block, 34, 2) << 1 | bits(block, 32, 1)];
    return 17 * bits(block, 44 - 4 * channel, 4) + (2 - index) * distance;
  }

  private static int modeH(long block, int channel, int index) {
    int first = bits(block, 56, 7) << 5 | bits(block, 51, 2) << 3 | bits(block, 47, 3);
    int second = bits(block, 35, 12);
    int distance =
        DISTANCES[bits(block, 34, 1) << 2 | bits(block, 32, 1) << 1 | (first >= second ? 1 : 0)];
    int colour = bits(index < 2 ? first : second, 8 - 4 * channel, 4);
    return 17 * colour + (index % 2 == 0 ? distance : -distance);
  }

  private static int planar(long block, int channel, int x, int y) {
    int size = channel == 1 ? 7 : 6;
    int origin =
        switch (channel) {
          case 0 -> bits(block, 57, 6);
          case 1 -> bits(block, 56, 1) << 6 | bits(block, 49, 6);
          default -> bits(block, 48, 1) << 5 | bits(block, 43, 2) << 3 | bits(block, 39, 3);
        };
    int across =
        channel == 0
            ? bits(block, 34, 5) << 1 | bits(block, 32, 1)
            : bits(block, channel == 1 ? 25 : 19, size);
    int down = bits(block, channel == 0 ? 13 : channel == 1 ? 6 : 0, size);
    int base = widen(origin, size);
    return (x * (widen(across, size) - base) + y * (widen(down, size) - base) + 4 * base + 2) >> 2;
  }

  private static int bits(long block, int lowest, int count) {
    return (int) (block >>> lowest) & ((1 << count) - 1);
  }

  private static int widen(int value, int bits) {
    return value << (8 - bits) | value >> (2 * bits - 8);
  }

  private static int clamp(int value) {
    return Math.max(0, Math.min(255, value));
  }
}
