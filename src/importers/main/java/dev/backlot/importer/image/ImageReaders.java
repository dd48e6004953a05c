package dev.backlot.importer.image;

import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** WebP, TIFF and run-length BMP, which ImageIO readers decode. */
final class ImageReaders {
  private static final int VP8X = 0x58385056;
  private static final int ANIMATED = 2;
  private static final int EXTRA_SAMPLES = 338;
  private static final int UNSPECIFIED = 0;
  private static final int PREMULTIPLIED = 1;

  /** Where the strips, and where the tiles, start and how long they are. */
  private static final int[][] TIFF_DATA_TAGS = {{273, 279}, {324, 325}};

  private ImageReaders() {}

  static DecodedImage webp(Decoding decoding, ByteBuffer file) throws IOException {
    Cursor cursor = new Cursor(file, ByteOrder.LITTLE_ENDIAN).at(4);
    cursor.need(cursor.u32());
    if (cursor.at(12).i32() == VP8X && (cursor.skip(4).u8() & ANIMATED) != 0) {
      decoding.job().warn(Decoders.ONLY_FIRST_FRAME);
    }
    return read(decoding, file, new WebPImageReaderSpi().createReaderInstance(), "WebP", true);
  }

  static DecodedImage tiff(Decoding decoding, ByteBuffer file) throws IOException {
    TiffTags tags = new TiffTags(file);
    for (int[] pair : TIFF_DATA_TAGS) {
      long[] starts = tags.values(pair[0]);
      long[] lengths = tags.values(pair[1]);
      for (int i = 0; i < Math.min(starts.length, lengths.length); i++) {
        new Cursor(file, ByteOrder.LITTLE_ENDIAN).need(starts[i] + lengths[i]);
      }
    }
    long[] extras = tags.values(EXTRA_SAMPLES);
    boolean alpha = extras.length == 0 || extras[0] != UNSPECIFIED;
    DecodedImage picture =
        read(decoding, file, new TIFFImageReaderSpi().createReaderInstance(), "TIFF", alpha);
    if (extras.length > 0 && extras[0] == PREMULTIPLIED) {
      Texels.unmultiply(picture.top().faces().get(0), picture.format());
    }
    long[] turn = tags.values(TiffTags.ORIENTATION);
    return picture.oriented(turn.length == 0 ? 1 : turn[0]);
  }

  static DecodedImage runLengthBmp(Decoding decoding, ByteBuffer file) throws IOException {
    return read(decoding, file, ImageIO.getImageReadersByFormatName("bmp").next(), "BMP", true);
  }

  private static DecodedImage read(
      Decoding decoding, ByteBuffer file, ImageReader reader, String name, boolean mayHaveAlpha)
      throws IOException {
    byte[] bytes = new byte[file.limit()];
    file.get(0, bytes);
    // Told the file's length, a reader refuses what is packed very well, such as one colour.
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      reader.setInput(in);
      decoding.check(PixelFormat.RGBA8, reader.getWidth(0), reader.getHeight(0));
      return convert(decoding, reader.read(0), name, mayHaveAlpha);
    } catch (CompileException e) {
      throw e;
    } catch (EOFException e) {
      throw Faults.cut("before the end of its image");
    } catch (IOException | RuntimeException e) {
      // These readers meet damaged data with whatever exception it happens to cause.
      throw Faults.because(
          CompileException.Reason.DAMAGED,
          "The " + name + " is damaged, or uses a feature that Backlot does not read.",
          e);
    } finally {
      reader.dispose();
    }
  }

  /** Reads the stored samples where it can: getRGB would convert them, and make grey lighter. */
  private static DecodedImage convert(
      Decoding decoding, BufferedImage image, String name, boolean mayHaveAlpha)
      throws CompileException {

    ColorModel model = image.getColorModel();
    int space = model.getColorSpace().getType();
    boolean plain =
        !(model instanceof IndexColorModel)
            && (space == ColorSpace.TYPE_RGB || space == ColorSpace.TYPE_GRAY);
    int type = image.getRaster().getTransferType();
    boolean floats = type == DataBuffer.TYPE_FLOAT || type == DataBuffer.TYPE_DOUBLE;
    int channels =
        (plain ? model.getNumColorComponents() : 3) + (mayHaveAlpha && model.hasAlpha() ? 1 : 0);
    int bits = plain ? model.getComponentSize(0) : 8;
    int width = image.getWidth();
    int stride = plain ? image.getRaster().getNumBands() : 4;
    Canvas canvas =
        new Canvas(
            decoding,
            width,
            image.getHeight(),
            channels,
            plain && floats ? 32 : Math.min(bits, 16));
    float[] row = new float[width * stride];
    int[] whole = new int[row.length];
    for (int y = 0; y < image.getHeight(); y++) {
      if (plain && !floats && bits == 8 && type != DataBuffer.TYPE_SHORT) {
        canvas.setRow(y, image.getRaster().getPixels(0, y, width, 1, whole), stride);
        continue;
      }
      if (!plain) {
        image.getRGB(0, y, width, 1, whole, 0, width);
        for (int i = 0; i < row.length; i++) {
          row[i] = (Integer.rotateLeft(whole[i / 4], 16 + 8 * (i % 4)) & 0xFF) / 255f;
        }
      } else if (floats) {
        image.getRaster().getPixels(0, y, width, 1, row);
      } else {
        scale(image.getRaster().getPixels(0, y, width, 1, whole), bits, type, row);
      }
      canvas.setRow(y, row, stride);
    }
    return canvas.picture(
        space == ColorSpace.TYPE_CMYK
            ? name + ", CMYK"
            : DecodedImage.encoding(name, bits, channels));
  }

  private static void scale(int[] samples, int bits, int type, float[] row) {
    float step = 1f / (float) ((1L << bits) - 1);
    long lift = type == DataBuffer.TYPE_SHORT ? 32768 : 0;
    for (int i = 0; i < row.length; i++) {
      row[i] = (float) ((samples[i] + lift) & 0xFFFFFFFFL) * step;
    }
  }
}
