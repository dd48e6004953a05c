package dev.backlot.takeout.glb;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.InOrder;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.content.LoadedModel;
import dev.backlot.format.Model;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.marks.Marks;
import dev.backlot.review.maps.TriedTextures;
import dev.backlot.takeout.files.Claims;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.files.ItemResult;
import dev.backlot.takeout.image.Bitmap;
import dev.backlot.takeout.image.Bitmaps;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes models as GLB files. Several threads may do so at once. */
public final class Export {
  private final Tools tools;
  private final Destination destination;
  private final Marks marks;

  /** An image that has been made a PNG, and what that cost it. */
  record Converted(ByteBuffer png, List<String> warnings) {}

  /** What the models of one export share. */
  record Tools(Bitmaps bitmaps, int maxSize, Map<List<Object>, SoftReference<Converted>> recent) {
    /** A pack's one atlas is converted once, while memory allows. */
    Converted converted(Path file, boolean srgb) throws IOException {
      Converted known =
          Optional.ofNullable(recent.get(List.of(file, srgb))).map(SoftReference::get).orElse(null);
      if (known == null) {
        List<String> warnings = new ArrayList<>();
        try (Bitmap bitmap = bitmaps.read(file, maxSize, srgb, warnings::add)) {
          known = new Converted(ByteBuffer.wrap(bitmap.png()), warnings);
        }
        recent.put(List.of(file, srgb), new SoftReference<>(known));
      }
      return known;
    }
  }

  /**
   * Takes the longest side that an image may have, or 0 for any; and the marks, for tried textures.
   */
  public Export(Bitmaps bitmaps, int maxSize, Marks marks, Destination destination) {
    this.marks = marks;
    HostCompiler confined = bitmaps.compiler().confined();
    tools =
        new Tools(new Bitmaps(confined, bitmaps.renderer()), maxSize, new ConcurrentHashMap<>());
    this.destination = destination;
  }

  /**
   * Leaves out the GLBs that an earlier run made of the other models.
   *
   * @param named the files that the user has asked for by name, which are always sources
   */
  public static List<Item> withoutEarlierResults(
      List<Item> models, Path folder, Collection<Path> named) {
    Set<Path> outputs =
        models.stream()
            .map(item -> folder.resolve(glbOf(item.below())).toAbsolutePath().normalize())
            .collect(Collectors.toSet());
    return models.stream()
        .filter(
            item ->
                !outputs.contains(item.file())
                    || named.contains(item.file())
                    || !GlbDocument.isOne(item.file()))
        .toList();
  }

  /** Reports on each model in order, on this thread. */
  public void run(List<Item> models, int threads, Consumer<ItemResult> report)
      throws InterruptedException {
    Set<Path> seen = new HashSet<>();
    Claims names = new Claims();
    List<Map.Entry<Item, Path>> jobs =
        models.stream()
            .filter(item -> seen.add(item.file()))
            .map(item -> Map.entry(item, names.claimFree(item.below(), item.file())))
            .toList();
    InOrder.run(jobs, threads, job -> export(job.getKey(), job.getValue()), report);
  }

  private static Path glbOf(Path below) {
    return Path.of(below + ".glb");
  }

  private ItemResult export(Item item, Path below) {
    try (OpenAssets open = new OpenAssets(tools.bitmaps.compiler(), FactCache.SMALL_TEXTURE)) {
      GlbDocument document = document(item.file(), open);
      if (!below.equals(item.below())) {
        document.warnings.add(Claims.renamed(glbOf(below)));
      }
      destination.write(glbOf(below), document);
      return new ItemResult(
          new Item(item.file(), below),
          destination.place(glbOf(below)),
          List.copyOf(document.warnings),
          null,
          false);
    } catch (IOException e) {
      return ItemResult.failed(new Item(item.file(), below), e);
    } catch (IllegalArgumentException | OutOfMemoryError e) {
      return ItemResult.failed(
          item,
          new IOException(
              e instanceof OutOfMemoryError
                  ? "There is too little memory for it. Try smaller images."
                  : "It holds a number or a path that cannot be written."));
    }
  }

  private GlbDocument document(Path source, OpenAssets open) throws IOException {
    LoadedModel loaded = open.model(source);
    Model bare = loaded.data();
    Compiled compiled = loaded.compiled().orElseThrow();
    GlbDocument document = new GlbDocument();
    document.warnings.addAll(compiled.warnings());
    TriedTextures.Applied tried = TriedTextures.triedOn(source, marks).on(bare);
    List<TextureState> states = new ArrayList<>(loaded.textured().textures());
    loaded
        .textures()
        .forEach(
            texture ->
                texture
                    .error()
                    .ifPresent(
                        e ->
                            document.warnings.add(
                                texture.link().name()
                                    + ": "
                                    + e.getMessage()
                                    + " It is left out.")));
    for (Path file : tried.files()) {
      try {
        states.add(new TextureState.Ready(open.texture(file).data()));
      } catch (IOException e) {
        states.add(TextureState.Absent.FAILED);
        document.warnings.add(Disk.name(file) + ": " + e.getMessage() + " It is left out.");
      }
    }
    TexturedModel content = new TexturedModel(tried.model(), states);
    Model model = content.model();
    GlbImages images =
        new GlbImages(
            document,
            tools,
            content,
            Stream.concat(
                    bare.textures().stream().map(link -> Bitmaps.fileOf(link, source, compiled)),
                    tried.files().stream().map(Optional::of))
                .toList());
    GlbNodes nodes = new GlbNodes(document, model);
    String name = Disk.stem(Disk.name(source));
    GlbMaterials materials = new GlbMaterials(document, model, images);
    nodes.write(name, new GlbMeshes(document, model, materials));
    new GlbLightsAndCameras(document).write(model);
    model.clips().forEach(new GlbClips(document, nodes, materials)::write);
    nodes.finish(name);
    Set<Integer> bound =
        Stream.concat(bare.materials().stream(), model.materials().stream())
            .flatMap(material -> material.textures().values().stream())
            .map(TextureBinding::texture)
            .collect(Collectors.toSet());
    for (int i = 0; i < model.textures().size(); i++) {
      if (!bound.contains(i) && model.textures().get(i).origin() != TextureLink.Origin.MISSING) {
        document.warnings.add(
            model.textures().get(i).name()
                + ": The exported materials have no place for this kind of map. It is left out.");
      }
    }
    return document;
  }
}
