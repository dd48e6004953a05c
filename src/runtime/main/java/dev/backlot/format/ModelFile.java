package dev.backlot.format;

import dev.backlot.format.internal.Container;
import dev.backlot.format.internal.ContainerReader;
import dev.backlot.format.internal.ContainerWriter;
import dev.backlot.format.internal.ModelDecoder;
import dev.backlot.format.internal.ModelEncoder;
import dev.backlot.format.internal.ModelRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Reads and writes compiled models. Reading throws {@link DamagedFileException} for a file that is
 * not whole; the caller closes the {@link Storage} of what it reads.
 */
public final class ModelFile {
  /** The extension of a compiled model, without the dot. */
  public static final String EXTENSION = "blmodel";

  private ModelFile() {}

  /** What can be told of a model without reading its geometry. */
  public record Summary(ModelFacts facts, List<String> clips, List<TextureLink> textures) {
    public Summary {
      clips = List.copyOf(clips);
      textures = List.copyOf(textures);
    }
  }

  /**
   * Writes a model; the same model gives the same bytes. Its buffers may be on the heap.
   *
   * @throws IllegalArgumentException if an index or a buffer's length is out of range
   */
  public static void write(Model model, Path file) throws IOException {
    ModelRules.check(model);
    ContainerWriter out = new ContainerWriter();
    new ModelEncoder(out).model(model);
    out.write(Container.MODEL, file);
  }

  /** Reads a whole model. */
  public static Model read(Path file) throws IOException {
    return ContainerReader.read(file, Container.MODEL, in -> ModelDecoder.model(in, true))
        .orElseThrow();
  }

  /**
   * Reads a model whose meshes are the simplified ones; empty for a light model, which has none.
   */
  public static Optional<Model> readStandIn(Path file) throws IOException {
    return ContainerReader.read(file, Container.MODEL, in -> ModelDecoder.model(in, false));
  }

  /** Reads only a model's description. */
  public static Summary readSummary(Path file) throws IOException {
    return ContainerReader.read(file, Container.MODEL, ModelDecoder::summary);
  }

  /** Reads a model's materials, and none of its geometry. */
  public static List<Material> readMaterials(Path file) throws IOException {
    return ContainerReader.read(file, Container.MODEL, ModelDecoder::materials);
  }
}
