package dev.backlot.importer.image;

import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.FileRange;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Chooses a decoder by what a file holds, whatever it is called. */
final class Decoders {
  static final String ONLY_FIRST_FRAME = "The image is animated; only its first frame is shown.";

  private Decoders() {}

  static DecodedImage decode(Decoding decoding, Signature signature) throws IOException {
    String head = signature.head();
    if (Pnm.recognizes(head)) {
      return Pnm.decode(decoding);
    } else if (signature.extension().equals("blend")) {
      return BlendPicture.decode(decoding, signature);
    }
    ByteBuffer file =
        FileRange.of(decoding.job().source()).read(decoding.job(), decoding.storage());
    if (head.startsWith("\211PNG")) {
      return Png.decode(decoding, file);
    } else if (head.startsWith("\377\330")) {
      return Jpeg.decode(decoding, file);
    } else if (head.startsWith("GIF8")) {
      return PlainImages.gif(decoding, file);
    } else if (head.startsWith("BM")) {
      return PlainImages.bmp(decoding, file);
    } else if (head.startsWith("#?")) {
      return PlainImages.radiance(decoding, file, head);
    } else if (head.startsWith("8BPS")) {
      return Psd.decode(decoding, file);
    } else if (head.startsWith("RIFF") && head.startsWith("WEBP", 8)) {
      return ImageReaders.webp(decoding, file);
    } else if (head.matches("(?s)(II[*+]\0|MM\0[*+]).*")) {
      return ImageReaders.tiff(decoding, file);
    } else if (head.startsWith("v/1\1")) {
      return Exr.decode(decoding, file);
    } else if (head.startsWith("DDS ")) {
      return Dds.decode(decoding, file);
    } else if (head.startsWith("\253KTX 11")) {
      return Ktx1.decode(decoding, file);
    } else if (head.startsWith("\253KTX 20")) {
      return Ktx2.decode(decoding, file);
    } else if (head.startsWith("ftyp", 4)
        || head.startsWith("\377\n")
        || head.startsWith("JXL", 4)) {
      throw Faults.unsupported(
          "This is an AVIF, HEIC or JPEG XL image, which Backlot does not read. Save it as PNG.");
    } else if (PlainImages.mayBeTga(file)) {
      return PlainImages.tga(decoding, file);
    }
    throw head.length() < 32
        ? Faults.cut("inside its header")
        : Faults.unsupported(
            "The file's contents are not an image in any format that Backlot reads.");
  }
}
