package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Walks a JPEG's markers to its end, then has it decoded. */
final class Jpeg {
  private static final int BASELINE = 0xC0;
  private static final int PROGRESSIVE = 0xC2;
  private static final int FIRST_RESTART = 0xD0;
  private static final int END = 0xD9;
  private static final int EXIF = 0xE1;

  private Jpeg() {}

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    Cursor cursor = new Cursor(file, ByteOrder.BIG_ENDIAN);
    long orientation = 1;
    int channels = 0;
    for (int marker = nextMarker(file, cursor); marker != END; marker = nextMarker(file, cursor)) {
      ByteBuffer segment = cursor.take(cursor.u16() - 2);
      if (marker == EXIF && segment.limit() > 6 && segment.getInt(0) == 0x66697845) {
        orientation = orientation(decoding, segment.position(6).slice());
      } else if (marker >> 4 == 0xC && (marker == BASELINE || marker % 4 != 0)) {
        channels = checkFrame(decoding, marker, segment, file.limit());
      }
    }
    DecodedImage picture = Stb.decode(decoding, file, "JPEG");
    if (channels == 4) {
      picture =
          new DecodedImage("JPEG, 8-bit CMYK", picture.format(), picture.space(), picture.levels());
    }
    return picture.oriented(orientation);
  }

  /** Passes coded data, and the markers that have no segment. */
  private static int nextMarker(ByteBuffer file, Cursor cursor) throws CompileException {
    for (int at = cursor.position(); at + 1 < file.limit(); at++) {
      if (file.get(at) == (byte) 0xFF) {
        int marker = file.get(at + 1) & 0xFF;
        if (marker >= BASELINE && marker != 0xFF && (marker < FIRST_RESTART || marker >= END)) {
          cursor.at(at + 2);
          return marker;
        }
      }
    }
    throw Faults.cut("before the end of its image");
  }

  private static int checkFrame(Decoding decoding, int marker, ByteBuffer segment, int fileBytes)
      throws CompileException {
    Cursor frame = new Cursor(segment, ByteOrder.BIG_ENDIAN);
    if (frame.u8() != 8 || marker > PROGRESSIVE) {
      throw Faults.unsupported(
          "This JPEG is lossless, 12-bit or arithmetic-coded, which Backlot does not read. Save it"
              + " as an ordinary JPEG or a PNG.");
    }
    long height = frame.u16();
    long width = frame.u16();
    decoding.check(PixelFormat.GREY8, width, height);
    // A block of 64 pixels takes at least one bit.
    if (width * height / 64 / 8 > fileBytes) {
      throw Faults.damaged("The JPEG's header claims more pixels than the file can hold.");
    }
    return frame.u8();
  }

  private static long orientation(Decoding decoding, ByteBuffer exif) {
    try {
      long[] values = new TiffTags(exif).values(TiffTags.ORIENTATION);
      return values.length == 0 ? 1 : values[0];
    } catch (CompileException e) {
      decoding.job().warn("The EXIF block is damaged, so the image is shown as it is stored.");
      return 1;
    }
  }
}
