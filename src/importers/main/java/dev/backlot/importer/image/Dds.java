package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads DirectDraw Surface files, with the old header or the DX10 one. */
final class Dds {
  static final String ONLY_FIRST_LAYER =
      "The texture is an array or a volume; only its first layer is shown.";

  private static final int PREMULTIPLIED = 2;
  private static final int OPAQUE = 3;
  private static final int HAS_ALPHA = 0x3;
  private static final int HAS_CODE = 0x4;
  private static final int LUMINANCE = 0x20000;
  private static final int SIGNED = 0x80000;
  private static final int CUBE = 0x200;
  private static final int ALL_FACES = 0xFC00;
  private static final int VOLUME = 0x200000;
  private static final int DX10_CUBE = 0x4;

  private Dds() {}

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    Cursor cursor = new Cursor(file, ByteOrder.LITTLE_ENDIAN).at(128);
    int height = file.getInt(12);
    int width = file.getInt(16);
    int caps = file.getInt(112);
    boolean coded = (file.getInt(80) & HAS_CODE) != 0;
    String code = StandardCharsets.ISO_8859_1.decode(file.slice(84, 4)).toString();
    boolean cube = (caps & CUBE) != 0;
    boolean partial = cube && (caps & ALL_FACES) != ALL_FACES;
    boolean volume = (caps & VOLUME) != 0 && file.getInt(24) > 1;
    boolean array = false;
    int alphaMode = coded && code.matches("DXT[24]") ? PREMULTIPLIED : 0;
    String name;
    if (coded && code.equals("DX10")) {
      name = FormatNames.dxgi(cursor.i32());
      cube |= (cursor.skip(4).i32() & DX10_CUBE) != 0;
      partial = false;
      array = cursor.u32() > 1;
      alphaMode = cursor.i32() & 7;
    } else {
      name = coded ? byCode(code, file.getInt(84)) : byMasks(file);
    }
    TexelLayout layout = new TexelLayout(name, "DDS");
    decoding.check(layout.format(), width, height);
    if (volume || array) {
      decoding.job().warn(ONLY_FIRST_LAYER);
    } else if (partial) {
      decoding.job().warn("The cube map lacks some faces; only its first is shown.");
    }
    List<List<ByteBuffer>> images = new ArrayList<>();
    long stated = volume ? 1 : Math.min(32, Integer.toUnsignedLong(file.getInt(28)));
    while (images.size() < TexelLayout.levels(stated, width, height)) {
      images.add(new ArrayList<>());
    }
    for (int face = 0; face < (cube && !partial ? 6 : 1); face++) {
      for (int level = 0; level < images.size(); level++) {
        long bytes = layout.bytes(Math.max(1, width >> level), Math.max(1, height >> level), 1);
        images.get(level).add(cursor.take(bytes));
      }
    }
    // Doom 3's RXGB keeps red in alpha.
    String swizzle = coded && code.equals("RXGB") ? "agb1" : Corrections.UNCHANGED;
    return Corrections.of(swizzle, alphaMode == OPAQUE, alphaMode == PREMULTIPLIED)
        .apply(decoding, layout.picture(decoding, "DDS", width, height, images));
  }

  private static String byCode(String code, int number) {
    return switch (code) {
      case "DXT1" -> "BC1";
      case "DXT2", "DXT3" -> "BC2";
      case "DXT4", "DXT5", "RXGB" -> "BC3";
      case "ATI1", "BC4U" -> "BC4";
      case "ATI2", "BC5U" -> "BC5";
      case "BC4S", "BC5S" -> code.substring(0, 3) + " signed";
      default -> number >>> 8 == 0 ? FormatNames.direct3d(number) : Faults.quote(code);
    };
  }

  /** Spells out the layout that the header gives as a bit mask for each channel. */
  private static String byMasks(ByteBuffer file) throws CompileException {
    int flags = file.getInt(80);
    int bits = file.getInt(88);
    StringBuilder name = new StringBuilder();
    String channels = (flags & LUMINANCE) != 0 ? "LXXA" : "RGBA";
    for (int bit = 0; bit < bits && bits <= 32; ) {
      char channel = 'X';
      int size = 1;
      for (int i = 0; i < ((flags & (HAS_ALPHA | SIGNED)) != 0 ? 4 : 3); i++) {
        int mask = file.getInt(92 + 4 * i);
        if (channel == 'X' && Integer.numberOfTrailingZeros(mask) == bit) {
          channel = channels.charAt(i);
          size = Math.min(Integer.bitCount(mask), bits - bit);
        }
      }
      name.append(channel).append(size);
      bit += size;
    }
    if (bits % 8 != 0 || name.toString().matches("(X\\d+)*")) {
      throw TexelLayout.unsupported("DDS", "of a palette or of video");
    }
    String spelt = name.toString().replace("X1".repeat(8), "X8");
    return spelt + ((flags & SIGNED) != 0 ? " signed" : "");
  }
}
