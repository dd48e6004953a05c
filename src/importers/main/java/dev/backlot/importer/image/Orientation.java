package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Texture.Level;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Flips an uncompressed image whose format stores it from the bottom or from the right. */
record Orientation(boolean flipX, boolean flipY) {
  DecodedImage apply(Decoding decoding, DecodedImage picture) throws CompileException {
    if (!flipX && !flipY) {
      return picture;
    }
    int texel = (int) picture.format().bytes(1, 1);
    List<Level> levels = new ArrayList<>();
    for (Level level : picture.levels()) {
      List<ByteBuffer> faces = new ArrayList<>();
      for (ByteBuffer face : level.faces()) {
        ByteBuffer flipped = decoding.allocate(picture.format(), level.width(), level.height());
        for (int y = 0; y < level.height(); y++) {
          copyRow(level, face, flipped, y, texel);
        }
        faces.add(flipped);
      }
      levels.add(new Level(level.width(), level.height(), faces));
    }
    return new DecodedImage(picture.encoding(), picture.format(), picture.space(), levels);
  }

  private void copyRow(Level level, ByteBuffer from, ByteBuffer to, int y, int texel) {
    int width = level.width();
    int row = flipY ? level.height() - 1 - y : y;
    if (!flipX) {
      to.put(y * width * texel, from, row * width * texel, width * texel);
      return;
    }
    for (int x = 0; x < width; x++) {
      to.put((y * width + x) * texel, from, (row * width + width - 1 - x) * texel, texel);
    }
  }
}
