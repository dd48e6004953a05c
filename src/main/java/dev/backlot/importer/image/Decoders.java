package dev.backlot.importer.image;

import dev.backlot.importer.source.FileRange;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Chooses a decoder by what a file holds, whatever it is called. */
final class Decoders {
  static final String ONLY_FIRST_FRAME = "The image is animated; only its first frame is shown.";

  private Decoders() {}

  static Picture decode(Decoding decoding, Signature signature) throws IOException {
    ByteBuffer file =
        FileRange.of(decoding.job().source()).read(decoding.job(), decoding.storage());
    return signature.startsWith("\211PNG")
        ? Png.decode(decoding, file)
        : Stb.decode(decoding, file, signature.extension());
  }
}
