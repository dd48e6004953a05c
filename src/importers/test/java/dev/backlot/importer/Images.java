package dev.backlot.importer;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import javax.imageio.ImageIO;

/** Small images in each format. Unless it says otherwise, each is orange: 200, 100, 50. */
final class Images {
  private Images() {}

  static byte[] png() {
    return png(4, 4, 8, 2, new byte[0], 200, 100, 50);
  }

  /** Returns a PNG whose rows all repeat these bytes. */
  static byte[] png(int width, int height, int depth, int type, byte[] chunks, int... pattern) {
    int rowBytes = width * depth / 8 * new int[] {1, 0, 3, 1, 2, 0, 4}[type];
    byte[] rows = new byte[(rowBytes + 1) * height];
    for (int i = 0; i < rows.length; i++) {
      int column = i % (rowBytes + 1) - 1;
      rows[i] = (byte) (column < 0 ? 0 : pattern[column % pattern.length]);
    }
    Deflater deflater = new Deflater();
    deflater.setInput(rows);
    deflater.finish();
    byte[] packed = new byte[rows.length + 64];
    packed = Arrays.copyOf(packed, deflater.deflate(packed));
    deflater.end();
    return Bytes.big()
        .text("\211PNG\r\n\032\n")
        .raw(chunk("IHDR", Bytes.big().i32(width, height).u8(depth, type, 0, 0, 0).done()))
        .raw(chunks)
        .raw(chunk("IDAT", packed))
        .raw(chunk("IEND", new byte[0]))
        .done();
  }

  static byte[] chunk(String name, byte[] body) {
    byte[] named = Bytes.big().text(name).raw(body).done();
    CRC32 crc = new CRC32();
    crc.update(named);
    return Bytes.big().i32(body.length).raw(named).i32((int) crc.getValue()).done();
  }

  /** Has ImageIO write a 32 x 16 image; only its top left quarter has the first colour. */
  static byte[] written(String format, int type, int corner, int rest) {
    BufferedImage image = new BufferedImage(32, 16, type);
    for (int i = 0; i < 32 * 16; i++) {
      image.setRGB(i % 32, i / 32, 0xFF000000 | (i % 32 < 16 && i / 32 < 8 ? corner : rest));
    }
    return written(format, image);
  }

  static byte[] written(String format) {
    return written(format, BufferedImage.TYPE_3BYTE_BGR, 0xC86432, 0xC86432);
  }

  static byte[] written(String format, BufferedImage image) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, format, file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }

  static byte[] withExif(byte[] jpeg, int orientation) {
    Bytes file = Bytes.big().u16(0xFFD8, 0xFFE1, 34).text("Exif\0\0MM").u16(42).i32(8);
    file.u16(1, 274, 3).i32(1).u16(orientation, 0).i32(0);
    return file.raw(Arrays.copyOfRange(jpeg, 2, jpeg.length)).done();
  }

  /** Lossless; each of its five prefix codes has one symbol. */
  static byte[] webp(int width, int height) {
    BigInteger bits = BigInteger.ZERO;
    for (int symbol : new int[] {0, 255, 50, 200, 100}) {
      bits = bits.shiftLeft(11).or(BigInteger.valueOf(symbol << 3 | 0b101));
    }
    long header = 0x2F | (width - 1L) << 8 | (height - 1L) << 22;
    bits = bits.shiftLeft(43).or(BigInteger.valueOf(header));
    Bytes file = Bytes.little().text("RIFF").i32(36).text("WEBPVP8L").i32(24);
    for (int i = 0; i < 24; i++) {
      file.u8(bits.shiftRight(8 * i).intValue());
    }
    return file.done();
  }

  /** Two by two pixels of 32 bits, whose alpha is unused and zero. */
  static byte[] tga(boolean runs) {
    Bytes file = Bytes.little().u8(0, 0, runs ? 10 : 2).zeros(9).u16(2, 2).u8(32, 0);
    for (int i = 0; i < (runs ? 2 : 4); i++) {
      file.raw(runs ? new byte[] {(byte) 0x81} : new byte[0]).u8(50, 100, 200, 0);
    }
    return file.done();
  }

  /** Four by one pixels, in one run. */
  static byte[] runLengthBmp() {
    Bytes file = Bytes.little().text("BM").i32(62, 0, 58, 40, 4, 1).u16(1, 8);
    return file.i32(1, 4, 0, 0, 1, 0).u8(50, 100, 200, 0).u8(4, 0, 0, 1).done();
  }

  /** Two by one pixels, in runs; each plane has one value. */
  static byte[] psd(int mode, int layers, int... planes) {
    Bytes file = Bytes.big().text("8BPS").u16(1).zeros(6).u16(planes.length).i32(1, 2).u16(8, mode);
    file.i32(0, 0, 10, 6).u16(layers, 0, 0).u16(1);
    Arrays.stream(planes).forEach(plane -> file.u16(2));
    Arrays.stream(planes).forEach(plane -> file.u8(-1, plane));
    return file.done();
  }

  /** Eight by one pixels of 4, 2 and 1, in runs. */
  static byte[] radiance() {
    Bytes file = Bytes.big().text("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n");
    return file.u8(2, 2, 0, 8, 136, 128, 136, 64, 136, 32, 136, 131).done();
  }

  /** One pixel, with a float for each of these channels. */
  static byte[] exr(String channels, double... values) {
    Bytes file = Bytes.little().text("v/1\1").i32(2);
    file.text("channels\0chlist\0").i32(18 * values.length + 1);
    channels.chars().forEach(name -> file.u8(name, 0).i32(2, 0, 1, 1));
    file.u8(0).text("compression\0compression\0").i32(1).u8(0);
    file.text("dataWindow\0box2i\0").i32(16).zeros(16);
    file.text("displayWindow\0box2i\0").i32(16).zeros(16);
    file.text("lineOrder\0lineOrder\0").i32(1).u8(0);
    file.text("pixelAspectRatio\0float\0").i32(4).f32(1);
    file.text("screenWindowCenter\0v2f\0").i32(8).f32(0, 0);
    file.text("screenWindowWidth\0float\0").i32(4).f32(1).u8(0);
    return file.i32(file.size() + 8, 0, 0, 4 * values.length).f32(values).done();
  }

  /** Returns a square DDS's header: a four-letter code, or else a size in bits and four masks. */
  static Bytes dds(int side, int levels, boolean cube, String code, int... masks) {
    Bytes file = Bytes.little().text("DDS ").i32(124, 0x21007, side, side, 0, 0, levels).zeros(44);
    file.i32(32, code.isEmpty() ? 0x41 : 0x4).text(code.isEmpty() ? "\0\0\0\0" : code);
    return file.i32(Arrays.copyOf(masks, 5)).i32(0x1000, cube ? 0xFE00 : 0).zeros(12);
  }

  /** Returns a KTX of one level. A type of 0 means that it is compressed. */
  static byte[] ktx(int type, int format, int width, int height, String notes, int... data) {
    Bytes file = Bytes.little().text("\253KTX 11\273\r\n\032\n").i32(0x04030201, type, 1);
    file.i32(type == 0 ? 0 : format, format, format, width, height, 0, 0, 1, 1, notes.length());
    return file.text(notes).i32(data.length).u8(data).done();
  }
}
