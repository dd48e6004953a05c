package dev.backlot.importer.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.zip.GZIPInputStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.zstd.ZSTDInBuffer;
import org.lwjgl.util.zstd.ZSTDOutBuffer;
import org.lwjgl.util.zstd.Zstd;

/** Reads the small picture that Blender saves near the start of a .blend file. */
final class BlendPicture {
  /** Blender's pictures are 128 or 256 pixels a side. */
  private static final int START_BYTES = 2 << 20;

  private BlendPicture() {}

  static DecodedImage decode(Decoding decoding, Signature signature) throws IOException {
    ByteBuffer start = start(decoding, signature);
    String header =
        ISO_8859_1.decode(new Cursor(start, ByteOrder.LITTLE_ENDIAN).take(17)).toString();
    // Blender 5 has a longer header, and lengths of eight bytes in the middle of each block's.
    boolean recent = header.startsWith("BLENDER17");
    Cursor cursor =
        new Cursor(start, header.charAt(8) == 'V' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    cursor.at(recent ? 17 : 12);
    while (header.startsWith("BLENDER")) {
      String code = ISO_8859_1.decode(cursor.take(4)).toString();
      long length = cursor.skip(recent ? 12 : 0).u32();
      cursor.skip(recent || header.charAt(7) == '_' ? 12 : 16);
      if (code.equals("TEST")) {
        int width = cursor.i32();
        int height = cursor.i32();
        ByteBuffer texels = cursor.take(decoding.check(PixelFormat.RGBA8, width, height));
        DecodedImage picture =
            DecodedImage.of("Blender's preview", PixelFormat.RGBA8, width, height, texels);
        return new Orientation(false, true).apply(decoding, picture);
      } else if (!code.equals("REND")) {
        break;
      }
      cursor.skip(length);
    }
    throw Faults.unsupported("The file carries no picture.");
  }

  private static ByteBuffer start(Decoding decoding, Signature signature) throws IOException {
    ByteBuffer stored = decoding.storage().allocate(START_BYTES);
    try (InputStream file = Files.newInputStream(decoding.job().source());
        InputStream in = signature.startsWith("\37\213") ? new GZIPInputStream(file) : file) {
      stored.put(in.readNBytes(START_BYTES)).flip();
    }
    if (!signature.startsWith("(\265/\375")) {
      return stored;
    }
    ByteBuffer plain = decoding.storage().allocate(START_BYTES);
    long stream = Zstd.ZSTD_createDStream();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      ZSTDInBuffer in = ZSTDInBuffer.calloc(stack).src(stored);
      ZSTDOutBuffer out = ZSTDOutBuffer.calloc(stack).dst(plain);
      boolean sound = true;
      while (sound && in.pos() < in.size() && out.pos() < out.size()) {
        sound = !Zstd.ZSTD_isError(Zstd.ZSTD_decompressStream(stream, out, in));
      }
      return plain.limit((int) out.pos());
    } finally {
      Zstd.ZSTD_freeDStream(stream);
    }
  }
}
