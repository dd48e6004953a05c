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

  private static final String DXGI_FORMATS =
      """
      2 R32G32B32A32 float, 6 R32G32B32 float, 10 R16G16B16A16 float, 11 R16G16B16A16,
      13 R16G16B16A16 signed, 16 R32G32 float, 24 R10G10B10A2, 26 R11G11B10 float, 27 R8G8B8A8,
      28 R8G8B8A8, 29 R8G8B8A8 sRGB, 31 R8G8B8A8 signed, 34 R16G16 float, 35 R16G16,
      37 R16G16 signed, 41 R32 float, 49 R8G8, 51 R8G8 signed, 54 R16 float, 56 R16, 58 R16 signed,
      61 R8, 63 R8 signed, 65 A8, 70 BC1, 71 BC1, 72 BC1 sRGB, 73 BC2, 74 BC2, 75 BC2 sRGB, 76 BC3,
      77 BC3, 78 BC3 sRGB, 79 BC4, 80 BC4, 81 BC4 signed, 82 BC5, 83 BC5, 84 BC5 signed, 85 B5G6R5,
      86 B5G5R5A1, 87 B8G8R8A8, 88 B8G8R8X8, 90 B8G8R8A8, 91 B8G8R8A8 sRGB, 92 B8G8R8X8,
      93 B8G8R8X8 sRGB, 94 BC6H, 95 BC6H, 96 BC6H signed, 97 BC7, 98 BC7, 99 BC7 sRGB, 115 B4G4R4A4
      """;
  private static final String DIRECT3D_FORMATS =
      """
      36 R16G16B16A16, 110 R16G16B16A16 signed, 111 R16 float, 112 R16G16 float,
      113 R16G16B16A16 float, 114 R32 float, 115 R32G32 float, 116 R32G32B32A32 float
      """;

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
    TexelLayout layout;
    if (coded && code.equals("DX10")) {
      layout = TexelLayout.find(DXGI_FORMATS, cursor.i32(), "DDS");
      cube |= (cursor.skip(4).i32() & DX10_CUBE) != 0;
      partial = false;
      array = cursor.u32() > 1;
      cursor.skip(4);
    } else {
      layout = coded ? byCode(code, file.getInt(84)) : byMasks(file);
    }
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
    return layout.picture(decoding, "DDS", width, height, images);
  }

  private static TexelLayout byCode(String code, int number) throws CompileException {
    return switch (code) {
      case "DXT1" -> new TexelLayout("BC1");
      case "DXT2", "DXT3" -> new TexelLayout("BC2");
      case "DXT4", "DXT5" -> new TexelLayout("BC3");
      case "ATI1", "BC4U" -> new TexelLayout("BC4");
      case "ATI2", "BC5U" -> new TexelLayout("BC5");
      case "BC4S", "BC5S" -> new TexelLayout(code.substring(0, 3) + " signed");
      default -> {
        if (number >>> 8 != 0) {
          throw TexelLayout.unsupported("DDS", Faults.quote(code));
        }
        yield TexelLayout.find(DIRECT3D_FORMATS, number, "DDS");
      }
    };
  }

  /** Spells out the layout that the header gives as a bit mask for each channel. */
  private static TexelLayout byMasks(ByteBuffer file) throws CompileException {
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
    return new TexelLayout(spelt + ((flags & SIGNED) != 0 ? " signed" : ""));
  }
}
