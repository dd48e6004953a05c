package dev.backlot.takeout.image;

import com.luciad.imageio.webp.WebPImageReaderSpi;
import dev.backlot.base.Srgb;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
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
    int[] linear =
        IntStream.range(0, 256)
            .map(value -> (int) Math.round(STEPS * Srgb.toLinear(value / 255.0)))
            .toArray();
    int[] encoded =
        IntStream.rangeClosed(0, STEPS)
            .map(value -> (int) Math.round(255 * Srgb.fromLinear(value / (double) STEPS)))
            .toArray();
    int[] argb = image.getRGB(0, 0, width, height, null, 0, width);
    Storage storage = new Storage();
    List<Texture.Level> levels = new ArrayList<>();
    while (true) {
      ByteBuffer rgba = storage.allocate(4 * argb.length);
      for (int i = 0; i < argb.length; i++) {
        rgba.putInt(4 * i, Integer.reverseBytes(Integer.rotateLeft(argb[i], 8)));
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
      int wide = Math.max(1, width / 2);
      int[] half = new int[wide * Math.max(1, height / 2)];
      for (int i = 0; i < half.length; i++) {
        int top = i / wide * 2 * width + i % wide * 2;
        int right = width > 1 ? 1 : 0;
        int below = height > 1 ? width : 0;
        for (int shift = 0; shift < 32; shift += 8) {
          int a = argb[top] >>> shift & 255;
          int b = argb[top + right] >>> shift & 255;
          int c = argb[top + below] >>> shift & 255;
          int d = argb[top + below + right] >>> shift & 255;
          half[i] |=
              (srgb && shift < 24
                      ? encoded[(linear[a] + linear[b] + linear[c] + linear[d] + 2) / 4]
                      : (a + b + c + d + 2) / 4)
                  << shift;
        }
      }
      argb = half;
      width = wide;
      height = Math.max(1, height / 2);
    }
  }
}
