package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lwjgl.stb.STBImage;
import org.lwjgl.system.MemoryUtil;

/** Decodes with stb_image. It pads a cut file with zeros, so callers check for that first. */
final class Stb {
  private Stb() {}

  static DecodedImage decode(Decoding decoding, ByteBuffer file, String container)
      throws CompileException {
    int[] width = new int[1];
    int[] height = new int[1];
    int[] channels = new int[1];
    if (!STBImage.stbi_info_from_memory(file, width, height, channels)) {
      throw Faults.damaged("The " + container + " header is damaged, or of a rare kind.");
    }
    boolean hdr = STBImage.stbi_is_hdr_from_memory(file);
    boolean deep = STBImage.stbi_is_16_bit_from_memory(file);
    // A grey PNG may name one value as transparent, which only decoding reveals.
    boolean grey = channels[0] == 1 && !(container.equals("PNG") && Png.hasColourKey(file));
    int wanted = grey ? 1 : 4;
    PixelFormat format = hdr ? PixelFormat.RGBA32F : Texels.integerFormat(grey, deep);
    int bytes = decoding.check(format, width[0], Math.abs((long) height[0]));
    Buffer texels;
    if (hdr) {
      texels = STBImage.stbi_loadf_from_memory(file, width, height, channels, wanted);
    } else if (deep) {
      texels = STBImage.stbi_load_16_from_memory(file, width, height, channels, wanted);
    } else {
      texels = STBImage.stbi_load_from_memory(file, width, height, channels, wanted);
    }
    if (texels == null) {
      throw Faults.damaged(
          "The " + container + " cannot be decoded: " + STBImage.stbi_failure_reason() + ".");
    }
    long address = MemoryUtil.memAddress0(texels);
    decoding.atEnd(() -> STBImage.nstbi_image_free(address));
    return DecodedImage.of(
        hdr ? container + ", RGBE" : DecodedImage.encoding(container, deep ? 16 : 8, channels[0]),
        format,
        width[0],
        height[0],
        MemoryUtil.memByteBuffer(address, bytes).order(ByteOrder.LITTLE_ENDIAN));
  }
}
