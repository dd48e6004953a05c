package dev.backlot.takeout.image;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferInt;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * The largest level of a texture. It is of no use once its storage is closed.
 *
 * @param deep whether it has more than eight bits a sample
 */
public record Bitmap(
    int width,
    int height,
    boolean deep,
    boolean grey,
    boolean alpha,
    Samples samples,
    Storage storage)
    implements AutoCloseable {
  public static final int RED = 0;
  public static final int GREEN = 1;
  public static final int BLUE = 2;
  public static final int ALPHA = 3;
  public static final int FULL = 0xFFFF;

  /** Gives values from 0 to {@link #FULL}. */
  public interface Samples {
    int at(int x, int y, int channel);

    /** Gives a pixel with eight bits a sample. */
    default int argb(int x, int y) {
      int rgba = 0;
      for (int channel = RED; channel <= ALPHA; channel++) {
        rgba = rgba << 8 | (at(x, y, channel) + 128) / 257;
      }
      return Integer.rotateRight(rgba, 8);
    }
  }

  /** The usual kind of texture, whose pixels can be read whole. */
  private record Rgba8(ByteBuffer bigEndian, int width) implements Samples {
    @Override
    public int at(int x, int y, int channel) {
      return (bigEndian.get((y * width + x) * 4 + channel) & 255) * 257;
    }

    @Override
    public int argb(int x, int y) {
      return Integer.rotateRight(bigEndian.getInt((y * width + x) * 4), 8);
    }
  }

  /** Returns one channel, stretched to a size. */
  public IntBinaryOperator channel(int channel, int wide, int high) {
    return wide == width && high == height
        ? (x, y) -> samples.at(x, y, channel)
        : (x, y) ->
            samples.at(
                (int) ((x + 0.5) * width / wide), (int) ((y + 0.5) * height / high), channel);
  }

  /** Joins three channels, or four. */
  public static Bitmap of(int width, int height, List<IntBinaryOperator> channels) {
    return new Bitmap(
        width,
        height,
        false,
        false,
        channels.size() > ALPHA,
        (x, y, channel) ->
            channel < channels.size() ? channels.get(channel).applyAsInt(x, y) : FULL,
        new Storage());
  }

  /** Returns one mip of a texture of plain integers, which it shares the storage of. */
  public static Bitmap of(Texture texture, Texture.Level level) {
    PixelFormat format = texture.format();
    ByteBuffer texels = level.faces().get(0).order(ByteOrder.LITTLE_ENDIAN);
    boolean grey = format == PixelFormat.GREY8 || format == PixelFormat.GREY16;
    boolean deep = format == PixelFormat.GREY16 || format == PixelFormat.RGBA16;
    int width = level.width();
    return new Bitmap(
        width,
        level.height(),
        deep,
        grey,
        texture.facts().alpha(),
        format == PixelFormat.RGBA8
            ? new Rgba8(texels.duplicate().order(ByteOrder.BIG_ENDIAN), width)
            : (x, y, channel) -> {
              int at = grey ? y * width + x : (y * width + x) * 4 + channel;
              return grey && channel == ALPHA
                  ? FULL
                  : deep ? texels.getChar(2 * at) : (texels.get(at) & 255) * 257;
            },
        texture.storage());
  }

  public Bitmap withAlphaIf(boolean wanted) {
    return new Bitmap(width, height, deep, grey, alpha && wanted, samples, storage);
  }

  /** Returns it with eight bits a sample, stretched to a size. */
  BufferedImage picture(int wide, int high) throws InterruptedIOException {
    BufferedImage picture =
        new BufferedImage(
            wide, high, alpha ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
    int[] argb = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
    int[] columns = IntStream.range(0, wide).map(x -> (int) ((x + 0.5) * width / wide)).toArray();
    for (int y = 0; y < high; y++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      int row = (int) ((y + 0.5) * height / high);
      for (int x = 0; x < wide; x++) {
        argb[y * wide + x] = samples.argb(columns[x], row);
      }
    }
    return picture;
  }

  public byte[] png() throws IOException {
    return png(IntStream.range(0, alpha ? 4 : grey ? 1 : 3).boxed().toList());
  }

  /** One channel gives a grey picture. */
  public byte[] png(List<Integer> channels) throws IOException {
    return png(
        width,
        height,
        deep,
        channels.stream().map(channel -> channel(channel, width, height)).toList());
  }

  /** Takes one channel, three or four. */
  private static byte[] png(int width, int height, boolean deep, List<IntBinaryOperator> channels)
      throws IOException {
    int count = channels.size();
    ColorModel colours =
        new ComponentColorModel(
            ColorSpace.getInstance(count == 1 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
            count == 4,
            false,
            count == 4 ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
            deep ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
    WritableRaster raster = colours.createCompatibleWritableRaster(width, height);
    int[] row = new int[width];
    for (int y = 0; y < height; y++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      for (int band = 0; band < count; band++) {
        IntBinaryOperator channel = channels.get(band);
        for (int x = 0; x < width; x++) {
          row[x] = deep ? channel.applyAsInt(x, y) : (channel.applyAsInt(x, y) + 128) / 257;
        }
        raster.setSamples(0, y, width, 1, band, row);
      }
    }
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
      ImageIO.write(new BufferedImage(colours, raster, false, null), "png", out);
    }
    return png.toByteArray();
  }

  @Override
  public void close() {
    storage.close();
  }
}
