package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The whole-number tags of the first directory in a TIFF file, or in a JPEG's EXIF block. */
record TiffTags(ByteBuffer file) {
  static final int ORIENTATION = 274;

  private static final int CLASSIC = 42;
  private static final int SHORT = 3;
  private static final int LONG = 4;

  /** Returns a tag's values; none if it is absent, or if the file is a BigTIFF. */
  long[] values(int tag) throws CompileException {
    boolean little = file.limit() > 0 && file.get(0) == 'I';
    Cursor cursor = new Cursor(file, little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    if (cursor.at(2).u16() != CLASSIC) {
      return new long[0];
    }
    for (int left = cursor.at(cursor.u32()).u16(); left > 0; left--) {
      int found = cursor.u16();
      int type = cursor.u16();
      long count = cursor.u32();
      if (found == tag && (type == SHORT || type == LONG)) {
        long bytes = count * (type == SHORT ? 2 : 4);
        cursor.at(bytes > 4 ? cursor.u32() : cursor.position()).need(bytes);
        long[] values = new long[(int) count];
        for (int i = 0; i < count; i++) {
          values[i] = type == SHORT ? cursor.u16() : cursor.u32();
        }
        return values;
      }
      cursor.skip(4);
    }
    return new long[0];
  }
}
