package dev.backlot.demo;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** An image file, PNG or JPEG by its name. */
final class Bitmap {
  final String fileName;
  private final BufferedImage image;

  private Bitmap(String fileName, BufferedImage image) {
    this.fileName = fileName;
    this.image = image;
  }

  /** Gives the colour at a point; (0, 0) is the top left corner and (1, 1) the bottom right. */
  interface Brush {
    Colour at(double u, double v);
  }

  static Bitmap of(String fileName, int width, int height, Brush brush) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        image.setRGB(x, y, brush.at((x + 0.5) / width, (y + 0.5) / height).rgb());
      }
    }
    return new Bitmap(fileName, image);
  }

  String stem() {
    return fileName.substring(0, fileName.indexOf('.'));
  }

  String mimeType() {
    return fileName.endsWith(".png") ? "image/png" : "image/jpeg";
  }

  byte[] bytes() throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByMIMEType(mimeType()).next();
    ImageWriteParam settings = writer.getDefaultWriteParam();
    settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    settings.setCompressionQuality(fileName.endsWith(".png") ? 0 : 0.9f);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), settings);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }
}
