package dev.backlot.catalog.appearance;

import be.twofold.tinybcdec.BlockDecoder;
import dev.backlot.base.Halves;
import dev.backlot.base.Srgb;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads single texels of a small mip of a texture, in any format. For one thread. */
final class TexelReader {
  final int width;
  final int height;
  private final PixelFormat format;
  private final ByteBuffer image;
  private final @Nullable BlockDecoder decoder;

  /** Takes the smallest mip that has a side of at least this length, or else the largest. */
  TexelReader(Texture texture, int side) {
    Texture.Level level =
        texture.levels().stream()
            .filter(mip -> Math.max(mip.width(), mip.height()) >= side)
            .reduce((larger, smaller) -> smaller)
            .orElse(texture.levels().get(0));
    width = level.width();
    height = level.height();
    format = texture.format();
    image = level.faces().get(0).order(ByteOrder.LITTLE_ENDIAN);
    decoder =
        switch (format) {
          case BC1 -> BlockDecoder.bc1(false);
          case BC2 -> BlockDecoder.bc2();
          case BC3 -> BlockDecoder.bc3();
          case BC4, BC4_SIGNED -> BlockDecoder.bc4(format == PixelFormat.BC4_SIGNED);
          case BC5, BC5_SIGNED -> BlockDecoder.bc5(format == PixelFormat.BC5_SIGNED);
          case BC6H, BC6H_SIGNED -> BlockDecoder.bc6h(format == PixelFormat.BC6H_SIGNED);
          case BC7 -> BlockDecoder.bc7();
          default -> null;
        };
  }

  /** Gives sRGB and alpha, from 0 to 1. */
  void read(int x, int y, double[] rgba) {
    int size = (int) format.bytes(1, 1);
    if (decoder == null) {
      read(
          image,
          (y * width + x) * size,
          format == PixelFormat.GREY8 || format == PixelFormat.GREY16 ? 1 : 4,
          size,
          rgba);
    } else {
      byte[] block = new byte[size];
      image.get((y / 4 * ((width + 3) / 4) + x / 4) * size, block);
      byte[] texels = decoder.decode(block, 0, 4, 4);
      int each = texels.length / 16;
      read(
          ByteBuffer.wrap(texels).order(ByteOrder.LITTLE_ENDIAN),
          (y % 4 * 4 + x % 4) * each,
          format.hdr() ? 3 : each,
          each,
          rgba);
    }
  }

  private void read(ByteBuffer from, int at, int channels, int bytes, double[] rgba) {
    int size = bytes / channels;
    for (int channel = 0; channel < 4; channel++) {
      int place = at + size * (channels == 1 ? 0 : channel);
      if (channel >= (channels == 1 ? 3 : channels)) {
        rgba[channel] = channel == 3 ? 1 : 0;
      } else if (format.hdr()) {
        double linear = size == 2 ? Halves.toFloat(from.getShort(place)) : from.getFloat(place);
        double bounded = linear > 0 ? Math.min(1, linear) : 0;
        rgba[channel] = channel == 3 ? bounded : Srgb.fromLinear(bounded);
      } else {
        rgba[channel] = size == 1 ? (from.get(place) & 255) / 255.0 : from.getChar(place) / 65535.0;
      }
    }
  }
}
