package dev.backlot.workspace.thumbnails;

import dev.backlot.catalog.facts.CacheSection;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.internal.resolve.Provenance;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Thumbnails in the cache, each with the inputs that it was drawn from. Reads the disk. */
final class ThumbnailCache {
  private final ResourceCompiler compiler;
  private final CacheSection<Stored> section;

  @SuppressWarnings("ArrayRecordComponent") // It is only written and read, never compared.
  private record Stored(Provenance provenance, byte[] argb) {}

  ThumbnailCache(ResourceCompiler compiler) {
    this.compiler = compiler;
    // Raise the number when the renderer would draw thumbnails differently.
    this.section = new CacheSection<>(compiler.cache(), "thumbnails-4", Stored.class);
  }

  /** Returns a file's thumbnail, if nothing that it shows has changed. */
  Optional<Thumbnail> read(Path file, int side) {
    return section
        .read(side + " " + file)
        .filter(stored -> compiler.isFresh(stored.provenance().inputs(file)))
        .map(
            stored -> {
              int[] argb = new int[side * side];
              ByteBuffer.wrap(stored.argb()).asIntBuffer().get(argb);
              return new Thumbnail(side, argb);
            });
  }

  void write(Path file, Thumbnail thumbnail, List<Input> inputs) {
    ByteBuffer pixels = ByteBuffer.allocate(4 * thumbnail.argb().limit());
    pixels.asIntBuffer().put(thumbnail.argb());
    section.write(
        thumbnail.side() + " " + file,
        new Stored(Provenance.of(file, Map.of(), inputs), pixels.array()));
  }
}
