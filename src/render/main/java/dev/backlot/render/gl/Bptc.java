package dev.backlot.render.gl;

import static org.lwjgl.opengl.GL33C.GL_HALF_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_RGB;
import static org.lwjgl.opengl.GL33C.GL_RGB16F;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;
import static org.lwjgl.opengl.GL33C.GL_SRGB8_ALPHA8;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.glTexSubImage2D;
import static org.lwjgl.opengl.GL33C.nglTexImage2D;

import be.twofold.tinybcdec.BlockDecoder;
import dev.backlot.format.PixelFormat;
import java.nio.ByteBuffer;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.MemoryUtil;

/**
 * Uploads BC6H and BC7 as plain texels where the driver lacks them, as on macOS. Any sixteen bytes
 * are a block, and the decoder is plain Java, so no file can harm the process here.
 */
final class Bptc {
  private static final int ROWS_AT_ONCE = 64;

  private Bptc() {}

  static boolean isNeededFor(PixelFormat format) {
    return (format == PixelFormat.BC7
            || format == PixelFormat.BC6H
            || format == PixelFormat.BC6H_SIGNED)
        && !GL.getCapabilities().GL_ARB_texture_compression_bptc
        && !GL.getCapabilities().OpenGL42;
  }

  /** Returns the format that takes as much of the GPU's memory. */
  static PixelFormat decoded(PixelFormat format) {
    return format.hdr() ? PixelFormat.RGBA16F : PixelFormat.RGBA8;
  }

  static void image(
      int target, int mip, PixelFormat format, boolean srgb, int width, int height, long address) {
    boolean hdr = format.hdr();
    BlockDecoder decoder =
        hdr ? BlockDecoder.bc6h(format == PixelFormat.BC6H_SIGNED) : BlockDecoder.bc7();
    int layout = hdr ? GL_RGB : GL_RGBA;
    int type = hdr ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE;
    nglTexImage2D(
        target,
        mip,
        hdr ? GL_RGB16F : srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
        width,
        height,
        0,
        layout,
        type,
        0);
    for (int top = 0; top < height; top += ROWS_AT_ONCE) {
      int rows = Math.min(ROWS_AT_ONCE, height - top);
      byte[] blocks = new byte[(int) format.bytes(width, rows)];
      MemoryUtil.memByteBuffer(address + format.bytes(width, top), blocks.length).get(blocks);
      byte[] texels = decoder.decode(blocks, 0, width, rows);
      ByteBuffer offHeap = MemoryUtil.memAlloc(texels.length).put(0, texels);
      glTexSubImage2D(target, mip, 0, top, width, rows, layout, type, offHeap);
      MemoryUtil.memFree(offHeap);
    }
  }
}
