package dev.backlot.importer.image;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture.Level;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.stb.STBDXT;
import org.lwjgl.system.MemoryUtil;

/** Compresses an integer image with stb_dxt, or for BC7 with libktx. */
final class BlockEncoder {
  private final Decoding decoding;
  private final PixelFormat source;
  final PixelFormat target;
  private final ByteBuffer block;

  BlockEncoder(Decoding decoding, PixelFormat source, PixelFormat target) {
    this.decoding = decoding;
    this.source = source;
    this.target = target;
    block = decoding.storage().allocate(64);
  }

  List<Level> encode(List<Level> levels) throws IOException {
    List<Level> encoded = new ArrayList<>();
    for (Level level : levels) {
      List<ByteBuffer> faces = new ArrayList<>();
      for (ByteBuffer face : level.faces()) {
        faces.add(encode(Texels.littleEndian(face), level.width(), level.height()));
      }
      encoded.add(new Level(level.width(), level.height(), faces));
    }
    return encoded;
  }

  private ByteBuffer encode(ByteBuffer image, int width, int height) throws IOException {
    ByteBuffer blocks = decoding.allocate(target, width, height);
    if (target == PixelFormat.BC7) {
      ByteBuffer texels = decoding.allocate(PixelFormat.RGBA8, width, height);
      for (int texel = 0; texel < width * height; texel++) {
        texels.putInt(4 * texel, rgba(image, texel));
      }
      Basis.toBc7(width, height, texels, blocks);
      return blocks;
    }
    long from = MemoryUtil.memAddress(block);
    long to = MemoryUtil.memAddress(blocks);
    for (int top = 0; top < height; top += 4) {
      for (int left = 0; left < width; left += 4) {
        for (int i = 0; i < 16; i++) {
          int texel = Math.min(top + i / 4, height - 1) * width + Math.min(left + i % 4, width - 1);
          if (target == PixelFormat.BC4) {
            block.put(i, (byte) rgba(image, texel));
          } else if (target == PixelFormat.BC5) {
            block.putShort(2 * i, (short) rgba(image, texel));
          } else {
            block.putInt(4 * i, rgba(image, texel));
          }
        }
        if (target == PixelFormat.BC4) {
          STBDXT.nstb_compress_bc4_block(to, from);
        } else if (target == PixelFormat.BC5) {
          STBDXT.nstb_compress_bc5_block(to, from);
        } else {
          int withAlpha = target == PixelFormat.BC3 ? 1 : 0;
          STBDXT.nstb_compress_dxt_block(to, from, withAlpha, STBDXT.STB_DXT_HIGHQUAL);
        }
        to += target.bytes(1, 1);
      }
    }
    return blocks;
  }

  private int rgba(ByteBuffer image, int texel) {
    return switch (source) {
      case GREY8 -> (image.get(texel) & 0xFF) * 0x010101 | 0xFF000000;
      case GREY16 -> (image.get(2 * texel + 1) & 0xFF) * 0x010101 | 0xFF000000;
      case RGBA16 -> {
        int rgba = 0;
        for (int channel = 0; channel < 4; channel++) {
          rgba |= (image.get(8 * texel + 2 * channel + 1) & 0xFF) << (8 * channel);
        }
        yield rgba;
      }
      default -> image.getInt(4 * texel);
    };
  }
}
