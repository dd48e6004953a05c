package dev.backlot.takeout.image;

import com.luciad.imageio.webp.CompressionType;
import com.luciad.imageio.webp.WebPImageWriterSpi;
import com.luciad.imageio.webp.WebPWriteParam;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.importer.image.Basis;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.plugins.jpeg.JPEGImageWriteParam;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** How an image is stored. */
public enum ImageForm {
  /** As its source is, where that is a PNG or a JPEG, and else as a PNG. */
  KEEP("png"),
  JPEG("jpg"),
  WEBP("webp"),
  KTX2("ktx2");

  /** Good enough that few eyes see a difference, from 0 to 100. */
  public static final int USUAL_QUALITY = 90;

  private static final int WEBP_LARGEST_SIDE = 16_383;

  public final String extension;

  ImageForm(String extension) {
    this.extension = extension;
  }

  /** Tells by its first byte what {@link #encode} has made. {@code KEEP} is a PNG. */
  public static ImageForm of(byte[] file) {
    return switch (file[0] & 255) {
      case 0xFF -> JPEG;
      case 'R' -> WEBP;
      case 0xAB -> KTX2;
      default -> KEEP;
    };
  }

  public String mimeType() {
    return "image/" + (this == JPEG ? "jpeg" : extension);
  }

  /** Gives a PNG where this form cannot hold the image, as a JPEG cannot its alpha. */
  public byte[] encode(Bitmap image, boolean srgb, int quality) throws IOException {
    if (this == KEEP
        || (this == JPEG && image.alpha())
        || (this == WEBP && Math.max(image.width(), image.height()) > WEBP_LARGEST_SIDE)) {
      return image.png();
    } else if (this == KTX2) {
      // KHR_texture_basisu wants whole blocks.
      Texture mips =
          MipChain.of(image.picture((image.width() + 3) & ~3, (image.height() + 3) & ~3), srgb);
      try (Storage storage = mips.storage()) {
        return Basis.ktx2(mips.levels(), srgb, image.alpha());
      }
    }
    ImageWriter writer =
        this == WEBP
            ? new WebPImageWriterSpi().createWriterInstance(null)
            : ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam settings = writer.getDefaultWriteParam();
    settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    if (settings instanceof WebPWriteParam webp) {
      webp.setCompressionType(CompressionType.Lossy);
      webp.setUseSharpYUV(!srgb);
      webp.setExact(true);
    } else if (settings instanceof JPEGImageWriteParam jpeg) {
      jpeg.setOptimizeHuffmanTables(true);
    }
    settings.setCompressionQuality(quality / 100f);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      writer.setOutput(out);
      writer.write(
          null, new IIOImage(image.picture(image.width(), image.height()), null, null), settings);
    } finally {
      writer.dispose();
    }
    return file.toByteArray();
  }
}
