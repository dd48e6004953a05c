package dev.backlot.workspace.thumbnails;

import dev.backlot.catalog.facts.SourceCache;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.host.HostCompiler;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Thumbnails in the cache, each with the inputs that it was drawn from. Reads the disk. */
record ThumbnailCache(HostCompiler compiler) {
  /** Returns a file's thumbnail, if nothing that it shows has changed. */
  Optional<Thumbnail> read(Path file, int side) {
    return cards(side)
        .find(file)
        .filter(pixels -> pixels.length == 4 * side * side)
        .map(
            pixels -> {
              int[] argb = new int[side * side];
              ByteBuffer.wrap(pixels).asIntBuffer().get(argb);
              return new Thumbnail(side, argb);
            });
  }

  void write(Path file, Thumbnail thumbnail, List<Input> inputs) {
    ByteBuffer pixels = ByteBuffer.allocate(4 * thumbnail.argb().limit());
    pixels.asIntBuffer().put(thumbnail.argb());
    cards(thumbnail.side()).put(file, inputs, pixels.array());
  }

  private SourceCache<byte[]> cards(int side) {
    // Raise the number when the renderer would draw thumbnails differently.
    return new SourceCache<>(compiler, "thumbnails-6-" + side, byte[].class);
  }
}
