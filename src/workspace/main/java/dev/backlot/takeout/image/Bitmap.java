package dev.backlot.takeout.image;

import dev.backlot.format.Storage;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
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
  }

  /** Returns one channel, stretched to a size. */
  public IntBinaryOperator channel(int channel, int wide, int high) {
    return wide == width && high == height
        ? (x, y) -> samples.at(x, y, channel)
        : (x, y) ->
            samples.at(
                (int) ((x + 0.5) * width / wide), (int) ((y + 0.5) * height / high), channel);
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
  public static byte[] png(int width, int height, boolean deep, List<IntBinaryOperator> channels)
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
