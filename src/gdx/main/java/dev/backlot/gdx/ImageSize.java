package dev.backlot.gdx;

import dev.backlot.base.Location;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The size of a texture that has not loaded yet, as far as a few bytes of its file tell. */
record ImageSize(int width, int height) {
  static final ImageSize UNKNOWN = new ImageSize(1, 1);

  private static final long PNG = 0x89504E470D0A1A0AL;
  private static final long JPEG = 0xFFD8;

  static ImageSize of(Path file, @Nullable ResourceCompiler compiler) {
    try {
      Path compiled =
          compiler == null
              ? file
              : compiler.cached(file, Map.of()).map(Compiled::output).orElse(null);
      if (compiled != null) {
        TextureFacts facts = TextureFile.readFacts(compiled);
        return new ImageSize(facts.width(), facts.height());
      }
      try (DataInputStream in = new DataInputStream(new BufferedInputStream(Location.open(file)))) {
        long start = in.readLong();
        in.skipNBytes(start == PNG ? 8 : 0);
        return start == PNG
            ? new ImageSize(in.readInt(), in.readInt())
            : start >>> 48 == JPEG ? ofJpeg(in, (int) (start >> 16 & 0xFFFF)) : UNKNOWN;
      }
    } catch (IOException e) {
      // Its load will say why.
      return UNKNOWN;
    }
  }

  /**
   * Goes from segment to segment until the one that begins the frame. Four bytes of the first have
   * been read.
   */
  private static ImageSize ofJpeg(DataInputStream in, int firstLength) throws IOException {
    in.skipNBytes(firstLength - 4);
    for (int marker = in.readUnsignedShort();
        marker < 0xFFC0 || marker > 0xFFC2;
        marker = in.readUnsignedShort()) {
      in.skipNBytes(in.readUnsignedShort() - 2);
    }
    in.skipNBytes(3);
    int height = in.readUnsignedShort();
    return new ImageSize(in.readUnsignedShort(), height);
  }
}
