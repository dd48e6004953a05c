package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;

/**
 * Reads the flattened image of a Photoshop file. stb_image reads only RGB, misreads packed 16-bit
 * data, and takes any fourth channel for transparency.
 */
final class Psd {
  private static final int GREY = 1;
  private static final int INDEXED = 2;
  private static final int RGB = 3;
  private static final int CMYK = 4;
  private static final int VERSION_INFO = 1057;

  /** The tagged blocks whose length has eight bytes in a large document. */
  private static final Set<String> LONG_BLOCKS =
      Set.of("LMsk Lr16 Lr32 Layr Mt16 Mt32 Mtrn Alph FMsk lnk2 FEid FXid PxSD".split(" "));

  private static final float ROUNDING = 4 / 255f;

  private final ByteBuffer file;
  private final Cursor cursor;
  private final boolean large;
  private final int planes;
  private final int height;
  private final int width;
  private final int bits;
  private final int mode;

  private Psd(ByteBuffer file) throws CompileException {
    this.file = file;
    cursor = new Cursor(file, ByteOrder.BIG_ENDIAN);
    large = cursor.at(4).u16() == 2;
    planes = cursor.at(12).u16();
    height = cursor.i32();
    width = cursor.i32();
    bits = cursor.u16();
    mode = cursor.u16();
  }

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    return new Psd(file).read(decoding);
  }

  private DecodedImage read(Decoding decoding) throws CompileException {
    decoding.check(PixelFormat.GREY8, width, height);
    int inks = mode == RGB || mode == CMYK ? mode : 1;
    ByteBuffer palette = cursor.take(cursor.u32());
    if (mode < GREY
        || mode > CMYK
        || (bits != 8 && bits != 16 && bits != 32)
        || planes < inks
        || (mode == INDEXED && (palette.limit() < 768 || bits != 8))) {
      throw Faults.unsupported(
          "This Photoshop file is in a mode that Backlot does not read. Save it as RGB.");
    }
    if (!hasFlattenedImage(cursor.take(cursor.u32()))) {
      throw Faults.unsupported(
          "This Photoshop file has no flattened image. Save it with \"Maximize compatibility\".");
    }
    // A negative count says that the first spare channel is transparency. With no layers it is the
    // alpha that games use, and otherwise a saved selection.
    int layers = layerCount(cursor.take(length(cursor)));
    boolean alpha = layers <= 0 && planes > inks;
    int channels = (mode == GREY ? 1 : 3) + (alpha ? 1 : 0);
    int compression = cursor.u16();
    if (compression > 1) {
      throw Faults.unsupported(
          "This Photoshop file's flattened image is ZIP-compressed. Save it with RLE.");
    }
    boolean packed = compression == 1;
    int start = cursor.position();
    boolean matted =
        alpha
            && layers < 0
            && bits < 32
            && mode != INDEXED
            && liesOverWhite(planeStarts(start, packed, inks + 1), packed);
    Cursor[] rows = planeStarts(start, packed, inks + (alpha ? 1 : 0));
    Canvas canvas = new Canvas(decoding, width, height, channels, bits);
    float[] samples = new float[5 * width];
    for (int y = 0; y < height; y++) {
      readRow(rows, packed, samples);
      for (int at = 0; at < samples.length; at += 5) {
        float opacity = alpha ? samples[at + inks] : 1;
        for (int i = 0; matted && opacity > 0 && i < inks; i++) {
          samples[at + i] = (samples[at + i] - (1 - opacity)) / opacity;
        }
        mix(samples, at, opacity, palette);
      }
      canvas.setRow(y, samples, 5);
    }
    return canvas.picture(
        mode == CMYK ? "PSD, " + bits + "-bit CMYK" : DecodedImage.encoding("PSD", bits, channels));
  }

  private long length(Cursor from) throws CompileException {
    return large ? from.u32() << 32 | from.u32() : from.u32();
  }

  private static boolean hasFlattenedImage(ByteBuffer section) throws CompileException {
    Cursor resources = new Cursor(section, ByteOrder.BIG_ENDIAN);
    while (resources.position() + 12 < section.limit()) {
      int id = resources.skip(4).u16();
      long size = resources.skip(resources.u8() | 1).u32();
      if (id == VERSION_INFO) {
        return resources.skip(4).u8() != 0;
      }
      resources.at(Math.min(section.limit(), resources.position() + size + size % 2));
    }
    return true;
  }

  /** Above 8 bits, the layers are in a tagged block that follows the global mask. */
  private int layerCount(ByteBuffer section) throws CompileException {
    Cursor layers = new Cursor(section, ByteOrder.BIG_ENDIAN);
    if (section.limit() < 10) {
      return 0;
    } else if (length(layers) > 0) {
      return (short) layers.u16();
    }
    long mask = layers.position() + 4 > section.limit() ? 0 : layers.u32();
    for (long at = layers.position() + mask; at + 18 <= section.limit(); ) {
      String key = StandardCharsets.ISO_8859_1.decode(layers.at(at + 4).take(4)).toString();
      long size = LONG_BLOCKS.contains(key) ? length(layers) : layers.u32();
      if (key.matches("Lr16|Lr32|Layr") && size >= 2) {
        return (short) layers.u16();
      }
      at =
          size < 0 || size > section.limit()
              ? section.limit()
              : layers.position() + (size + 3) / 4 * 4;
    }
    return 0;
  }

  /**
   * Photoshop lays a transparent image over white. ImageMagick does not, and the file does not say;
   * but over white no pixel is darker than the white that shows through it.
   */
  private boolean liesOverWhite(Cursor[] rows, boolean packed) throws CompileException {
    int inks = rows.length - 1;
    float[] samples = new float[5 * width];
    for (int y = 0; y < height; y++) {
      readRow(rows, packed, samples);
      for (int at = 0; at < samples.length; at += 5) {
        for (int i = 0; i < inks; i++) {
          if (samples[at + i] + samples[at + inks] < 1 - ROUNDING) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private void readRow(Cursor[] rows, boolean packed, float[] samples) throws CompileException {
    ByteBuffer line = ByteBuffer.allocate(width * bits / 8);
    for (int plane = 0; plane < rows.length; plane++) {
      readLine(rows[plane], packed, line.array());
      spread(line, samples, plane);
    }
  }

  private Cursor[] planeStarts(int start, boolean packed, int wanted) throws CompileException {
    Cursor[] starts = new Cursor[wanted];
    long at = cursor.at(start).position() + (packed ? (long) planes * height * (large ? 4 : 2) : 0);
    for (int plane = 0; plane < wanted; plane++) {
      starts[plane] = new Cursor(file, ByteOrder.BIG_ENDIAN).at(at);
      for (int y = 0; y < height; y++) {
        at += !packed ? width * bits / 8 : large ? cursor.u32() : cursor.u16();
      }
    }
    cursor.at(at);
    return starts;
  }

  /** Reads a row that is plain, or in PackBits runs. */
  private static void readLine(Cursor from, boolean packed, byte[] line) throws CompileException {
    for (int at = 0; at < line.length; ) {
      int code = packed ? (byte) from.u8() : line.length - 1;
      int count = code == -128 ? 0 : Math.abs(code) + 1;
      if (count > line.length - at) {
        throw Faults.damaged("The Photoshop file's image data is damaged.");
      } else if (code >= 0) {
        from.take(count).get(line, at, count);
      } else if (count > 0) {
        Arrays.fill(line, at, at + count, (byte) from.u8());
      }
      at += count;
    }
  }

  private void spread(ByteBuffer line, float[] samples, int plane) {
    for (int x = 0; x < width; x++) {
      samples[5 * x + plane] =
          switch (bits) {
            case 8 -> (line.get(x) & 0xFF) / 255f;
            case 16 -> line.getChar(2 * x) / 65535f;
            default -> line.getFloat(4 * x);
          };
    }
  }

  /** Turns one pixel's planes into its channels. */
  private void mix(float[] samples, int at, float alpha, ByteBuffer palette) {
    int index = Math.round(samples[at] * 255);
    int colours = mode == GREY ? 1 : 3;
    for (int i = 0; i < colours; i++) {
      if (mode == INDEXED) {
        samples[at + i] = (palette.get(256 * i + index) & 0xFF) / 255f;
      } else if (mode == CMYK) {
        samples[at + i] *= samples[at + 3];
      }
    }
    samples[at + colours] = alpha;
  }
}
