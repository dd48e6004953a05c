package dev.backlot.workspace.thumbnails;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The picture that a .blend file or a Unity package has of an asset, which stands in where Backlot
 * has none.
 */
final class CarriedPicture {
  private CarriedPicture() {}

  /** Blocks, as a worker decodes it. */
  static Optional<Thumbnail> of(HostCompiler compiler, Path asset, int side) {
    Path file = Location.previewOf(asset).orElse(asset);
    if (file.equals(asset) && !Disk.extension(file).equals("blend")) {
      return Optional.empty();
    }
    try {
      Map<String, String> fitting = Map.of("max-size", "" + side);
      Texture texture =
          TextureFile.read(
              compiler
                  .compileWith(compiler.plugin("texture"), file, fitting, Progress.NONE)
                  .output());
      try (Storage storage = texture.storage()) {
        return texture.format() == PixelFormat.RGBA8
            ? Optional.of(centred(texture.levels().get(0), side))
            : Optional.empty();
      }
    } catch (IOException e) {
      // It carries no picture.
      return Optional.empty();
    }
  }

  private static Thumbnail centred(Texture.Level image, int side) {
    ByteBuffer rgba = image.faces().get(0).duplicate().order(ByteOrder.BIG_ENDIAN);
    int longest = Math.max(image.width(), image.height());
    int[] argb = new int[side * side];
    for (int i = 0; i < argb.length; i++) {
      int x = i % side * longest / side - (longest - image.width()) / 2;
      int y = i / side * longest / side - (longest - image.height()) / 2;
      if (x >= 0 && y >= 0 && x < image.width() && y < image.height()) {
        argb[i] = Integer.rotateRight(rgba.getInt(4 * (y * image.width() + x)), 8);
      }
    }
    return new Thumbnail(side, argb);
  }
}
