package dev.backlot.takeout.image;

import com.luciad.imageio.webp.WebPImageReaderSpi;
import dev.backlot.base.Srgb;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import java.awt.image.BufferedImage;
import java.awt.image.DirectColorModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Makes a texture of pixels that Backlot has made itself, and so need not go through a worker. */
public final class MipChain {
  private static final int STEPS = 4095;
  private static final int[] LINEAR =
      IntStream.range(0, 256)
          .map(value -> (int) Math.round(STEPS * Srgb.toLinear(value / 255.0)))
          .toArray();
  private static final int[] ENCODED =
      IntStream.rangeClosed(0, STEPS)
          .map(value -> (int) Math.round(255 * Srgb.fromLinear(value / (double) STEPS)))
          .toArray();

  private MipChain() {}

  /**
   * Decodes what {@link ImageForm#encode} has made as a PNG, a JPEG or a WebP. The caller closes
   * the storage.
   */
  public static Texture decode(byte[] file, boolean srgb) throws IOException {
    ImageForm form = ImageForm.of(file);
    ImageReader reader =
        form == ImageForm.WEBP
            ? new WebPImageReaderSpi().createReaderInstance(null)
            : ImageIO.getImageReadersBySuffix(form.extension).next();
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
      reader.setInput(in);
      return of(reader.read(0), srgb);
    } finally {
      reader.dispose();
    }
  }

  static Texture of(BufferedImage image, boolean srgb) {
    int width = image.getWidth();
    int height = image.getHeight();
    int[] argb = pixelsOf(image);
    Storage storage = new Storage();
    List<Texture.Level> levels = new ArrayList<>();
    while (true) {
      ByteBuffer rgba = storage.allocate(4 * argb.length);
      IntBuffer texels = rgba.duplicate().order(ByteOrder.BIG_ENDIAN).asIntBuffer();
      int[] row = new int[width];
      for (int start = 0; start < argb.length; start += width) {
        for (int x = 0; x < width; x++) {
          row[x] = argb[start + x] << 8 | argb[start + x] >>> 24;
        }
        texels.put(row);
      }
      levels.add(new Texture.Level(width, height, List.of(rgba)));
      if (argb.length == 1) {
        return new Texture(
            new TextureFacts(
                "", image.getWidth(), image.getHeight(), 1, image.getColorModel().hasAlpha(), null),
            PixelFormat.RGBA8,
            srgb,
            levels,
            storage);
      }
      argb = halve(argb, width, height, srgb);
      width = Math.max(1, width / 2);
      height = Math.max(1, height / 2);
    }
  }

  /**
   * {@code getRGB} takes longer than decoding, so pixels that are packed as it gives them are
   * copied.
   */
  private static int[] pixelsOf(BufferedImage image) {
    int width = image.getWidth();
    int height = image.getHeight();
    if (!(image.getColorModel() instanceof DirectColorModel colours
        && colours.getRedMask() == 0xFF0000
        && colours.getBlueMask() == 0xFF
        && !colours.isAlphaPremultiplied())) {
      return image.getRGB(0, 0, width, height, null, 0, width);
    }
    int[] pixels = (int[]) image.getRaster().getDataElements(0, 0, width, height, null);
    int opaque = colours.hasAlpha() ? 0 : 0xFF000000;
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] |= opaque;
    }
    return pixels;
  }

  private static int[] halve(int[] argb, int width, int height, boolean srgb) {
    int wide = Math.max(1, width / 2);
    int high = Math.max(1, height / 2);
    int right = width > 1 ? 1 : 0;
    int below = height > 1 ? width : 0;
    int[] half = new int[wide * high];
    for (int y = 0; y < high; y++) {
      for (int x = 0; x < wide; x++) {
        int top = 2 * (y * width + x);
        int mean = 0;
        for (int shift = 0; shift < 32; shift += 8) {
          int a = argb[top] >>> shift & 255;
          int b = argb[top + right] >>> shift & 255;
          int c = argb[top + below] >>> shift & 255;
          int d = argb[top + below + right] >>> shift & 255;
          mean |=
              (srgb && shift < 24
                      ? ENCODED[(LINEAR[a] + LINEAR[b] + LINEAR[c] + LINEAR[d] + 2) >> 2]
                      : (a + b + c + d + 2) >> 2)
                  << shift;
        }
        half[y * wide + x] = mean;
      }
    }
    return half;
  }
}
