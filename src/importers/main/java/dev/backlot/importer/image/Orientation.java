package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Texture.Level;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Turns an uncompressed image upright. */
record Orientation(boolean flipX, boolean flipY, boolean transpose) {
  static final Orientation UPRIGHT = new Orientation(false, false, false);

  /** Converts EXIF's number, from 1 to 8. The flips are of the stored image's axes. */
  static Orientation ofExif(long number) {
    return new Orientation(
        number == 2 || number == 3 || number == 7 || number == 8,
        number == 3 || number == 4 || number == 6 || number == 7,
        number >= 5 && number <= 8);
  }

  DecodedImage apply(Decoding decoding, DecodedImage picture) throws CompileException {
    if (!flipX && !flipY && !transpose) {
      return picture;
    }
    int texel = (int) picture.format().bytes(1, 1);
    List<Level> levels = new ArrayList<>();
    for (Level level : picture.levels()) {
      int width = transpose ? level.height() : level.width();
      int height = transpose ? level.width() : level.height();
      List<ByteBuffer> faces = new ArrayList<>();
      for (ByteBuffer face : level.faces()) {
        ByteBuffer turned = decoding.allocate(picture.format(), width, height);
        for (int y = 0; y < height; y++) {
          copyRow(level, Texels.littleEndian(face), turned, y, width, texel);
        }
        faces.add(turned);
      }
      levels.add(new Level(width, height, faces));
    }
    return new DecodedImage(picture.encoding(), picture.format(), picture.space(), levels);
  }

  private void copyRow(Level level, ByteBuffer from, ByteBuffer to, int y, int width, int texel) {
    for (int x = 0; x < width; x++) {
      int column = transpose ? y : x;
      int row = transpose ? x : y;
      column = flipX ? level.width() - 1 - column : column;
      row = flipY ? level.height() - 1 - row : row;
      int source = (row * level.width() + column) * texel;
      if (texel == 4) {
        to.putInt((y * width + x) * 4, from.getInt(source));
      } else {
        to.put((y * width + x) * texel, from, source, texel);
      }
    }
  }
}
