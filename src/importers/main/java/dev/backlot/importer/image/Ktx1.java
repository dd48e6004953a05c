package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads the first version of KTX, which names formats by OpenGL's numbers. */
final class Ktx1 {
  private static final String COMPRESSED_FORMATS =
      """
      33776 BC1, 33777 BC1, 33778 BC2, 33779 BC3, 35916 BC1 sRGB, 35917 BC1 sRGB, 35918 BC2 sRGB,
      35919 BC3 sRGB, 36283 BC4, 36284 BC4 signed, 36285 BC5, 36286 BC5 signed, 36492 BC7,
      36493 BC7 sRGB, 36494 BC6H signed, 36495 BC6H, 36196 ETC1, 37492 ETC2, 37493 ETC2 sRGB,
      37494 ETC2_A1, 37495 ETC2_A1 sRGB, 37496 ETC2_EAC, 37497 ETC2_EAC sRGB
      """;
  private static final String PACKED_TYPES =
      """
      32819 A4B4G4R4, 32820 A1B5G5R5, 33635 B5G6R5, 33640 R10G10B10A2, 35899 R11G11B10 float
      """;
  private static final int SRGB8 = 0x8C41;
  private static final int SRGB8_ALPHA8 = 0x8C43;

  private Ktx1() {}

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    boolean little = new Cursor(file, ByteOrder.LITTLE_ENDIAN).at(12).i32() == 0x04030201;
    Cursor cursor =
        new Cursor(file, little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN).at(16);
    int type = cursor.i32();
    if (cursor.i32() > 1 && !little) {
      throw TexelLayout.unsupported("KTX", "of a big-endian machine");
    }
    TexelLayout layout = layout(type, cursor.i32(), cursor.i32());
    int width = cursor.skip(4).i32();
    int height = Math.max(1, cursor.i32());
    boolean volume = cursor.u32() > 1;
    long layers = cursor.u32();
    int faces = cursor.u32() == 6 ? 6 : 1;
    decoding.check(layout.format(), width, height);
    int levels = TexelLayout.levels(cursor.u32(), width, height);
    String notes = StandardCharsets.ISO_8859_1.decode(cursor.take(cursor.u32())).toString();
    if (volume || layers > 1) {
      decoding.job().warn(Dds.ONLY_FIRST_LAYER);
    }
    List<List<ByteBuffer>> images = new ArrayList<>();
    for (int level = 0; level < levels; level++) {
      // A level's size counts one face of a lone cube map, and everything otherwise.
      long size = (cursor.u32() + 3) / 4 * 4 * (layers == 0 ? faces : 1);
      long start = cursor.position();
      long bytes = layout.bytes(Math.max(1, width >> level), Math.max(1, height >> level), 4);
      if (bytes * faces > size) {
        throw Faults.damaged("A mip level is smaller than the KTX header says it is.");
      }
      images.add(new ArrayList<>());
      for (int face = 0; face < faces; face++) {
        images.get(level).add(cursor.take(bytes));
      }
      cursor.at(start + size);
    }
    DecodedImage picture = layout.picture(decoding, "KTX", width, height, images);
    return Ktx2.upright(decoding, picture, notes.contains("S=r,T=u"));
  }

  private static TexelLayout layout(int type, int order, int internal) throws CompileException {
    if (type == 0) {
      return TexelLayout.find(COMPRESSED_FORMATS, internal, "KTX");
    }
    String size =
        switch (type) {
          case 0x1400, 0x1401 -> "8";
          case 0x1402, 0x1403, 0x140B, 0x8D61 -> "16";
          case 0x1406 -> "32";
          default -> "";
        };
    if (size.isEmpty()) {
      return TexelLayout.find(PACKED_TYPES, type, "KTX");
    }
    String channels =
        switch (order) {
          case 0x1903 -> "R";
          case 0x8227 -> "RG";
          case 0x1906 -> "A";
          case 0x1907, 0x8C40 -> "RGB";
          case 0x1908, 0x8C42 -> "RGBA";
          case 0x1909 -> "L";
          case 0x190A -> "LA";
          case 0x80E0 -> "BGR";
          case 0x80E1 -> "BGRA";
          default ->
              throw TexelLayout.unsupported("KTX", "number " + Integer.toUnsignedString(order));
        };
    String kind = internal == SRGB8 || internal == SRGB8_ALPHA8 ? " sRGB" : "";
    kind = type >= 0x1406 ? " float" : type % 2 == 0 ? " signed" : kind;
    return new TexelLayout(channels.replaceAll("(.)", "$1" + size) + kind);
  }
}
