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
  private Ktx1() {}

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    boolean little = new Cursor(file, ByteOrder.LITTLE_ENDIAN).at(12).i32() == 0x04030201;
    Cursor cursor =
        new Cursor(file, little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN).at(16);
    int type = cursor.i32();
    if (cursor.i32() > 1 && !little) {
      throw TexelLayout.unsupported("KTX", "of a big-endian machine");
    }
    TexelLayout layout =
        new TexelLayout(FormatNames.openGl(type, cursor.i32(), cursor.i32()), "KTX");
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
    DecodedImage picture =
        Corrections.of(Ktx2.swizzle(notes), layout.has("opaque"), false)
            .apply(decoding, layout.picture(decoding, "KTX", width, height, images));
    return Ktx2.upright(decoding, picture, notes.contains("S=r,T=u"));
  }
}
