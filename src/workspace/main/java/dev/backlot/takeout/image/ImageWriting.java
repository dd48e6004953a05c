package dev.backlot.takeout.image;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * How to write one image.
 *
 * @param maxSize the longest side, or 0 for any
 * @param quality from 0 to 100, for the forms that lose some
 */
public record ImageWriting(int maxSize, ImageForm form, int quality) {
  public static final ImageWriting AS_IT_IS =
      new ImageWriting(0, ImageForm.KEEP, ImageForm.USUAL_QUALITY);

  /**
   * Returns an image file. One that is as it should be keeps its bytes, and a JPEG that shrinks
   * stays a JPEG.
   */
  public byte[] of(
      Path file,
      TextureFacts facts,
      boolean srgb,
      boolean needsAlpha,
      Bitmaps bitmaps,
      Consumer<String> warn)
      throws IOException {
    // A compiled texture remembers its source's encoding, and browsers do not agree on CMYK.
    boolean usable =
        facts.encoding().matches("(PNG|JPEG)(?!.*CMYK).*")
            && !Disk.extension(file).equals(TextureFile.EXTENSION);
    boolean jpeg = facts.encoding().startsWith("JPEG");
    boolean fits = maxSize == 0 || Math.max(facts.width(), facts.height()) <= maxSize;
    if (usable
        && fits
        && (form == ImageForm.KEEP
            || (form == ImageForm.JPEG && jpeg && quality >= ImageForm.USUAL_QUALITY))) {
      try (InputStream in = Location.open(file)) {
        return in.readAllBytes();
      }
    }
    try (Bitmap bitmap = bitmaps.read(file, maxSize, srgb, warn)) {
      return (form == ImageForm.KEEP && jpeg && usable ? ImageForm.JPEG : form)
          .encode(bitmap.withAlphaIf(needsAlpha || form == ImageForm.KEEP), srgb, quality);
    }
  }
}
