package dev.backlot.importer.image;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** TGA, BMP, GIF and Radiance HDR: each is checked to be whole, and then given to stb_image. */
final class PlainImages {
  private static final Pattern RADIANCE_SIZE =
      Pattern.compile("\n\n-Y (\\d{1,9}) \\+X (\\d{1,9}) *\n");

  private PlainImages() {}

  /** TGA has no magic number, only a header that makes sense. */
  static boolean mayBeTga(ByteBuffer file) {
    return file.limit() >= 18
        && (file.get(1) == 0 || file.get(1) == 1)
        && List.of(1, 2, 3, 9, 10, 11).contains((int) file.get(2))
        && List.of(8, 15, 16, 24, 32).contains((int) file.get(16));
  }

  static DecodedImage tga(Decoding decoding, ByteBuffer file) throws CompileException {
    Cursor cursor = new Cursor(file, LITTLE_ENDIAN);
    long palette = file.get(1) * (long) cursor.at(5).u16() * ((cursor.u8() + 7) / 8);
    int width = cursor.at(12).u16();
    int height = cursor.u16();
    int texel = (cursor.u8() + 7) / 8;
    int descriptor = cursor.u8();
    decoding.check(PixelFormat.GREY8, width, height);
    cursor.skip((file.get(0) & 0xFF) + palette);
    long left = (long) width * height;
    while (file.get(2) > 8 && left > 0) {
      int packet = cursor.u8();
      cursor.skip(packet > 127 ? texel : (packet + 1L) * texel);
      left -= packet % 128 + 1;
    }
    cursor.need(Math.max(0, left) * texel);
    DecodedImage picture = Stb.decode(decoding, file, "TGA");
    // Old tools declare alpha too, and leave it all 0.
    if (texel == 4) {
      Texels.fillEmptyAlpha(picture.top().faces().get(0));
    }
    return new Orientation((descriptor & 0x10) != 0, false).apply(decoding, picture);
  }

  static DecodedImage bmp(Decoding decoding, ByteBuffer file) throws IOException {
    Cursor cursor = new Cursor(file, LITTLE_ENDIAN);
    long start = cursor.at(10).u32();
    boolean oldest = cursor.u32() == 12;
    long width = oldest ? cursor.u16() : cursor.i32();
    long height = Math.abs(oldest ? cursor.u16() : (long) cursor.i32());
    int bits = cursor.skip(2).u16();
    long compression = oldest ? 0 : cursor.u32();
    decoding.check(PixelFormat.RGBA8, width, height);
    if (compression == 1 || compression == 2) {
      long runs = cursor.u32();
      cursor.at(start).need(runs);
      return ImageReaders.runLengthBmp(decoding, file);
    }
    long stride = (width * bits + 31) / 32 * 4;
    cursor.at(start).need(compression > 3 ? 0 : stride * (height - 1) + (width * bits + 7) / 8);
    return Stb.decode(decoding, file, "BMP");
  }

  static DecodedImage gif(Decoding decoding, ByteBuffer file) throws CompileException {
    Cursor cursor = new Cursor(file, LITTLE_ENDIAN);
    decoding.check(PixelFormat.RGBA8, cursor.at(6).u16(), cursor.u16());
    int flags = cursor.u8();
    cursor.skip(2 + gifPalette(flags));
    int frames = 0;
    for (int block = cursor.u8(); block == ',' || block == '!'; block = cursor.u8()) {
      frames += block == ',' ? 1 : 0;
      cursor.skip(block == ',' ? gifPalette(cursor.skip(8).u8()) + 1 : 1);
      for (int length = cursor.u8(); length > 0; length = cursor.u8()) {
        cursor.skip(length);
      }
    }
    if (frames == 0) {
      throw Faults.damaged("The GIF has no image in it.");
    } else if (frames > 1) {
      decoding.job().warn(Decoders.ONLY_FIRST_FRAME);
    }
    return Stb.decode(decoding, file, "GIF");
  }

  private static int gifPalette(int flags) {
    return flags > 127 ? 3 << (flags % 8 + 1) : 0;
  }

  static DecodedImage radiance(Decoding decoding, ByteBuffer file, String head)
      throws CompileException {
    Matcher size = RADIANCE_SIZE.matcher(head);
    if (!size.find()) {
      throw Faults.damaged("The HDR's header is cut short, or gives its rows in an unusual order.");
    }
    int height = Integer.parseInt(size.group(1));
    int width = Integer.parseInt(size.group(2));
    decoding.check(PixelFormat.RGBA32F, width, height);
    Cursor cursor = new Cursor(file, BIG_ENDIAN).at(size.end());
    for (int row = 0; row < height; row++) {
      // A row of runs starts with two twos and its width.
      boolean runs = cursor.i32() == (0x02020000 | width) && width >= 8;
      cursor.skip(runs ? 0 : 4L * (width - 1));
      for (int left = runs ? 4 * width : 0; left > 0; ) {
        int count = cursor.u8();
        cursor.skip(count > 128 ? 1 : count);
        left -= count > 128 ? count - 128 : count;
      }
    }
    return Stb.decode(decoding, file, "Radiance HDR");
  }
}
