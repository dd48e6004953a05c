package dev.backlot.render.scene;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Finished pixels: sRGB with straight alpha, the top row first. */
public final class Picture {
  private final int width;
  private final int height;
  private final int[] argb;

  public Picture(int width, int height, int[] argb) {
    this.width = width;
    this.height = height;
    this.argb = argb;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** Returns the pixels themselves, not a copy, each as {@code 0xAARRGGBB}. */
  public int[] argb() {
    return argb;
  }

  /** Writes a PNG, and leaves the stream open. */
  public void writePng(OutputStream out) throws IOException {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    image.getRaster().setDataElements(0, 0, width, height, argb);
    try (var stream = new MemoryCacheImageOutputStream(out)) {
      ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
      ImageWriteParam fastest = writer.getDefaultWriteParam();
      fastest.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      // This is deflate's level 1.
      fastest.setCompressionQuality(0.85f);
      writer.setOutput(stream);
      writer.write(null, new IIOImage(image, null, null), fastest);
    }
  }
}
