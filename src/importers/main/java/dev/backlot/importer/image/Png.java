package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** Checks a PNG's chunks, which stb_image does not, before it is decoded. */
final class Png {
  private static final int IDAT = 0x49444154;
  private static final int IEND = 0x49454E44;
  private static final int TRNS = 0x74524E53;
  private static final int ACTL = 0x6163544C;

  /** Deflate never packs more tightly than this. */
  private static final int BEST_COMPRESSION = 1032;

  private Png() {}

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    ByteBuffer png = file.duplicate().order(ByteOrder.BIG_ENDIAN);
    if (png.limit() < 33) {
      throw Faults.cut("inside its header");
    }
    long width = Integer.toUnsignedLong(png.getInt(16));
    long height = Integer.toUnsignedLong(png.getInt(20));
    decoding.check(PixelFormat.GREY8, width, height);
    if (find(png, IEND) < 0) {
      throw Faults.cut("before the end of its image");
    }
    if (width * height * png.get(24) / 8 > (long) png.limit() * BEST_COMPRESSION) {
      throw Faults.damaged("The PNG's header claims more pixels than the file can hold.");
    }
    for (int at = 8; png.getInt(at + 4) != IEND; at += 12 + png.getInt(at)) {
      if (png.getInt(at + 4) == IDAT && !isIntact(png, at)) {
        decoding.job().warn("The PNG's checksum does not match, so some pixels may be wrong.");
        break;
      }
    }
    if (find(png, ACTL) >= 0) {
      decoding.job().warn(Decoders.ONLY_FIRST_FRAME);
    }
    return Stb.decode(decoding, file, "PNG");
  }

  static boolean hasColourKey(ByteBuffer file) {
    return find(file.duplicate().order(ByteOrder.BIG_ENDIAN), TRNS) >= 0;
  }

  private static boolean isIntact(ByteBuffer png, int chunk) {
    CRC32 crc = new CRC32();
    crc.update(png.slice(chunk + 4, png.getInt(chunk) + 4));
    return (int) crc.getValue() == png.getInt(chunk + 8 + png.getInt(chunk));
  }

  private static int find(ByteBuffer png, int type) {
    for (long at = 8; at + 12 <= png.limit(); ) {
      if (png.getInt((int) at + 4) == type) {
        return (int) at;
      }
      at += 12 + Integer.toUnsignedLong(png.getInt((int) at));
    }
    return -1;
  }
}
