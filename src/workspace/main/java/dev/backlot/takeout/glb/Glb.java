package dev.backlot.takeout.glb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.base.FileContents;
import dev.backlot.base.Location;
import dev.backlot.format.Model;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.takeout.image.ImageWriting;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Writes models as GLB files. Several threads may do so at once. */
public final class Glb {
  final Bitmaps bitmaps;

  /** A pack's one atlas is converted once, while memory allows. */
  private final Map<List<Object>, SoftReference<Converted>> recent = new ConcurrentHashMap<>();

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Converted(byte[] file, List<String> warnings) {}

  /** Says how each of a model's textures is written. */
  public interface Images {
    ImageWriting of(int texture);

    /** Returns a texture's file, if it has been made already. */
    default Optional<byte[]> made(int texture) {
      return Optional.empty();
    }
  }

  /**
   * A GLB. It may share buffers with its model.
   *
   * @param warnings what it cannot hold
   * @param needs the extensions without which it does not open
   */
  public record Written(FileContents contents, List<String> warnings, List<String> needs) {}

  public Glb(Bitmaps bitmaps) {
    this.bitmaps = bitmaps;
  }

  /** Tells whether Backlot wrote a file. */
  public static boolean isOwn(Path file) {
    try (InputStream in = Location.open(file)) {
      return new String(in.readNBytes(100), ISO_8859_1).contains("\"generator\":\"Backlot\"");
    } catch (IOException e) {
      return false;
    }
  }

  /** With no precision, its numbers are plain floats. */
  public Written write(Exportable source, Images choices, Optional<Precision> precision)
      throws IOException {
    Model model = source.model();
    GlbDocument document = new GlbDocument(precision);
    GlbNodes nodes = new GlbNodes(document, model);
    GlbMaterials materials =
        new GlbMaterials(document, model, new GlbImages(document, this, source, choices));
    nodes.write(source.name(), new GlbMeshes(document, model, materials));
    new GlbLightsAndCameras(document).write(model);
    model.clips().forEach(new GlbClips(document, nodes, materials)::write);
    nodes.finish(source.name());
    return new Written(document, List.copyOf(document.warnings), document.finish());
  }

  byte[] converted(
      Exportable source, int texture, boolean srgb, ImageWriting how, Consumer<String> warn)
      throws IOException {
    Path file = source.files().get(texture).orElseThrow();
    boolean alpha = source.readsAlphaOf(texture);
    List<Object> key = List.of(file, srgb, alpha, how);
    Converted known = Optional.ofNullable(recent.get(key)).map(SoftReference::get).orElse(null);
    if (known == null) {
      List<String> warnings = new ArrayList<>();
      known =
          new Converted(
              how.of(
                  file,
                  source.content().texture(texture).orElseThrow().facts(),
                  srgb,
                  alpha,
                  bitmaps,
                  warnings::add),
              warnings);
      recent.put(key, new SoftReference<>(known));
    }
    known.warnings.forEach(warn);
    return known.file;
  }
}
