package dev.backlot.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A quick 64-bit hash. It tells versions of an asset apart, and keeps no secret. */
final class Hash {
  private Hash() {}

  static long mix(long hash, long value) {
    long mixed = (Long.rotateLeft(hash, 27) ^ value) * 0x9E3779B97F4A7C15L + 1;
    mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
    return mixed ^ mixed >>> 29;
  }

  static long text(long hash, Object value) {
    return bytes(hash, ByteBuffer.wrap(value.toString().getBytes(UTF_8)));
  }

  static long bytes(long start, ByteBuffer bytes) {
    long hash = start;
    int at = 0;
    for (; at + 8 <= bytes.limit(); at += 8) {
      hash = mix(hash, bytes.getLong(at));
    }
    for (; at < bytes.limit(); at++) {
      hash = mix(hash, bytes.get(at));
    }
    return hash;
  }

  /** Is the same for the same pixels as grey or as colour, and at 8 bits or at 16. */
  static long texels(Texture texture) {
    long hash = texture.levels().get(0).width();
    PixelFormat format = texture.format();
    int size = (int) format.bytes(1, 1);
    for (ByteBuffer face : texture.levels().get(0).faces()) {
      if (format.compressed() || format.hdr()) {
        hash = bytes(text(hash, format), face);
        continue;
      }
      ByteBuffer image = face.order(ByteOrder.LITTLE_ENDIAN);
      for (int at = 0; at < image.limit(); at += size) {
        hash = mix(hash, deepTexel(image, at, size));
      }
    }
    return hash;
  }

  private static long deepTexel(ByteBuffer image, int at, int size) {
    if (size == 4) {
      long texel = image.getInt(at);
      return 257
          * ((texel & 0xFF)
              | (texel & 0xFF00) << 8
              | (texel & 0xFF0000) << 16
              | (texel & 0xFF000000L) << 24);
    }
    return size == 8
        ? image.getLong(at)
        : 0xFFFFL << 48
            | 0x100010001L * (size == 1 ? 257 * (image.get(at) & 0xFF) : image.getChar(at));
  }
}
