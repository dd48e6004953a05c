package dev.backlot.importer.image;

import dev.backlot.base.Halves;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture.Level;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec4;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** What can be told from an image's stored values. */
final class Texels {
  private static final int HALF_ONE = 0x3C00;
  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

  private Texels() {}

  static PixelFormat integerFormat(boolean grey, boolean deep) {
    if (grey) {
      return deep ? PixelFormat.GREY16 : PixelFormat.GREY8;
    }
    return deep ? PixelFormat.RGBA16 : PixelFormat.RGBA8;
  }

  static boolean isGrey(PixelFormat format) {
    return format == PixelFormat.GREY8 || format == PixelFormat.GREY16;
  }

  /** Tells whether a format has 16-bit integers. */
  static boolean isDeep(PixelFormat format) {
    return format == PixelFormat.GREY16 || format == PixelFormat.RGBA16;
  }

  static TextureFacts facts(DecodedImage picture) {
    Level top = picture.top();
    PixelFormat format = picture.format();
    Vec4 mean =
        Blocks.reads(format)
            ? sampledMean(top, format)
            : format.hdr() || format.compressed() ? null : mean(top, format);
    boolean exact = mean != null && !format.compressed();
    boolean alpha = mean != null && exact && mean.w() < 255;
    for (ByteBuffer face : top.faces()) {
      alpha = alpha || (!exact && mayHaveAlpha(littleEndian(face), format));
    }
    return new TextureFacts(
        picture.encoding(),
        top.width(),
        top.height(),
        top.faces().size(),
        alpha,
        mean,
        picture.orientation());
  }

  /** Counts the values whose exponent is all ones. */
  static long notFinite(DecodedImage picture) {
    boolean half = picture.format() == PixelFormat.RGBA16F;
    int exponent = half ? 0x7C00 : 0x7F80;
    long count = 0;
    for (ByteBuffer face :
        half || picture.format() == PixelFormat.RGBA32F
            ? picture.top().faces()
            : List.<ByteBuffer>of()) {
      ByteBuffer image = littleEndian(face);
      for (int at = half ? 0 : 2; at < image.limit(); at += half ? 2 : 4) {
        count += (image.getShort(at) & exponent) == exponent ? 1 : 0;
      }
    }
    return count;
  }

  /** Reads about 65,000 texels of the first face. An odd step meets every place in a block. */
  private static Vec4 sampledMean(Level level, PixelFormat format) {
    ByteBuffer image = littleEndian(level.faces().get(0));
    double[] sums = new double[4];
    int count = 0;
    for (int y = 0; y < level.height(); y += level.height() / 256 | 1) {
      for (int x = 0; x < level.width(); x += level.width() / 256 | 1, count++) {
        for (int channel = 0; channel < 4; channel++) {
          sums[channel] += 255 * Blocks.value(image, format, level.width(), x, y, channel);
        }
      }
    }
    return new Vec4(sums[0] / count, sums[1] / count, sums[2] / count, sums[3] / count);
  }

  private static Vec4 mean(Level level, PixelFormat format) {
    long[] sums = new long[4];
    int rowBytes = (int) format.bytes(level.width(), 1);
    ByteBuffer row = ByteBuffer.allocate((rowBytes + 7) & ~7).order(ByteOrder.LITTLE_ENDIAN);
    long[] words = new long[row.limit() / 8];
    for (ByteBuffer face : level.faces()) {
      for (int y = 0; y < level.height(); y++) {
        row.put(0, face, y * rowBytes, rowBytes).asLongBuffer().get(words);
        addRow(words, isDeep(format), sums);
      }
    }
    double count = (double) level.width() * level.height() * level.faces().size();
    double divisor = count * (isDeep(format) ? 257 : 1);
    if (isGrey(format)) {
      double grey = Arrays.stream(sums).sum() / divisor;
      return new Vec4(grey, grey, grey, 255);
    }
    return new Vec4(sums[0] / divisor, sums[1] / divisor, sums[2] / divisor, sums[3] / divisor);
  }

  /** Adds four numbers of 16 bits at a time, in runs that are too short to overflow them. */
  private static void addRow(long[] words, boolean deep, long[] sums) {
    for (int start = 0; start < words.length; start += 256) {
      long even = 0;
      long odd = 0;
      for (int i = start, end = Math.min(words.length, start + 256); i < end; i++) {
        even += words[i] & EVEN_BYTES;
        odd += words[i] >>> 8 & EVEN_BYTES;
      }
      for (int lane = 0; lane < 4; lane++) {
        long low = (even >>> (16 * lane)) & 0xFFFF;
        long high = (odd >>> (16 * lane)) & 0xFFFF;
        if (deep) {
          sums[lane] += low + (high << 8);
        } else {
          sums[2 * lane % 4] += low;
          sums[2 * lane % 4 + 1] += high;
        }
      }
    }
  }

  private static boolean mayHaveAlpha(ByteBuffer image, PixelFormat format) {
    int step = (int) format.bytes(1, 1);
    for (int at = 0; at < image.limit(); at += step) {
      boolean found =
          switch (format) {
            case RGBA16F -> image.getShort(at + 6) < HALF_ONE;
            case RGBA32F -> image.getFloat(at + 12) < 1;
            case BC1 -> hasHoles(image, at);
            case BC2 -> image.getLong(at) != -1;
            case BC3 -> fades(image.getLong(at));
            // The lowest set bit is the block's mode, and modes 0 to 3 store no alpha.
            case BC7 -> (image.get(at) & 0x0F) == 0 && !isOpaqueMode6(image.getLong(at));
            default -> false;
          };
      if (found) {
        return true;
      }
    }
    return false;
  }

  /** A BC1 block whose colours are in rising order uses index 3 for a transparent texel. */
  private static boolean hasHoles(ByteBuffer image, int at) {
    int indices = image.getInt(at + 4);
    return image.getChar(at) <= image.getChar(at + 2)
        && (indices & indices >>> 1 & 0x55555555) != 0;
  }

  private static boolean fades(long block) {
    int first = (int) block & 0xFF;
    int second = (int) (block >> 8) & 0xFF;
    for (int shift = 16; shift < 64; shift += 3) {
      int index = (int) (block >> shift) & 7;
      boolean constant = first <= second && index >= 6;
      int least = index == 0 ? first : index == 1 ? second : Math.min(first, second);
      if (constant ? index == 6 : least < 255) {
        return true;
      }
    }
    return false;
  }

  /** Mode 6 is what most encoders use for opaque blocks; its two alphas are bits 49 to 62. */
  private static boolean isOpaqueMode6(long low) {
    return (low & 0x7F) == 0x40 && (low >> 49 & 0x3FFF) == 0x3FFF;
  }

  /** Makes an RGBA8 image opaque if its alpha is zero everywhere, and so was only padding. */
  static void fillEmptyAlpha(ByteBuffer rgba) {
    for (int at = 3; at < rgba.limit(); at += 4) {
      if (rgba.get(at) != 0) {
        return;
      }
    }
    for (int at = 3; at < rgba.limit(); at += 4) {
      rgba.put(at, (byte) 255);
    }
  }

  /** Divides colours by the alpha that they were stored multiplied by. */
  static void unmultiply(ByteBuffer image, PixelFormat format) {
    int size = (int) format.bytes(1, 1) / 4;
    for (int at = 0; !isGrey(format) && at < image.limit(); at += 4 * size) {
      float alpha = sample(image, at + 3 * size, size);
      for (int i = at; alpha > 0 && alpha < 1 && i < at + 3 * size; i += size) {
        float value = sample(image, i, size) / alpha;
        switch (size) {
          case 1 -> image.put(i, (byte) Math.round(Math.min(value, 1) * 255));
          case 2 -> image.putChar(i, (char) Math.round(Math.min(value, 1) * 65535));
          default -> image.putFloat(i, value);
        }
      }
    }
  }

  private static float sample(ByteBuffer image, int at, int size) {
    return switch (size) {
      case 1 -> (image.get(at) & 0xFF) / 255f;
      case 2 -> image.getChar(at) / 65535f;
      default -> image.getFloat(at);
    };
  }

  /** Takes a value from 0 to the largest half float, and drops its last digits. */
  static short toHalf(float value) {
    return (short) (Float.floatToIntBits(value * 0x1p-112f) >> 13);
  }

  /** Returns one channel of an uncompressed texel, where 1 is white. */
  static float value(ByteBuffer image, PixelFormat format, int texel, int channel) {
    int size = (int) format.bytes(1, 1);
    if (isGrey(format)) {
      return channel == 3 ? 1 : sample(image, texel * size, size);
    } else if (format == PixelFormat.RGBA16F) {
      return Halves.toFloat(image.getShort(8 * texel + 2 * channel));
    }
    return sample(image, texel * size + channel * size / 4, size / 4);
  }

  static ByteBuffer littleEndian(ByteBuffer bytes) {
    return bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }
}
