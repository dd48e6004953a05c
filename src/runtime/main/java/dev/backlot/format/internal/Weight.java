package dev.backlot.format.internal;

import dev.backlot.format.Model;
import dev.backlot.format.Texture;
import java.util.stream.Stream;

/** How much memory loaded data takes. */
public final class Weight {
  // What one of each takes on the heap, with its name, its vectors and its views of buffers.
  private static final long NODE_BYTES = 240;
  private static final long PRIMITIVE_BYTES = 500;
  private static final long MATERIAL_BYTES = 400;
  private static final long CHANNEL_BYTES = 160;

  private Weight() {}

  /** Leaves out its textures. */
  public static long of(Model model) {
    long primitives =
        Stream.concat(model.meshes().stream(), model.standIns().stream())
            .mapToLong(mesh -> mesh.primitives().size() * (1L + mesh.morphs().size()))
            .sum();
    long channels = model.clips().stream().mapToLong(clip -> clip.channels().size()).sum();
    return model.storage().bytes()
        + NODE_BYTES * model.nodes().size()
        + PRIMITIVE_BYTES * primitives
        + MATERIAL_BYTES * model.materials().size()
        + CHANNEL_BYTES * channels;
  }

  /** Returns what a texture takes with its mips at its source's size, given a smaller version. */
  public static long atFullSize(Texture small) {
    Texture.Level last = small.levels().get(small.levels().size() - 1);
    long bytes = 0;
    for (int width = small.facts().width(), height = small.facts().height();
        ;
        width = Math.max(1, width / 2), height = Math.max(1, height / 2)) {
      bytes += small.format().bytes(width, height) * small.facts().faces();
      if (width <= last.width() && height <= last.height()) {
        return bytes;
      }
    }
  }
}
