package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Dependency;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.LoadException;
import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.compiler.Input;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Says which assets a model's textures are. It looks at the disk, so it is for a worker. */
final class TextureIds<X> {
  static final String COLOUR_SPACE = "colour-space";

  private final Sources sources;
  private final AssetType<X> textures;

  /** For each texture that is stored under its digest, the alias by which it is loaded. */
  private final Map<Path, Path> names = new ConcurrentHashMap<>();

  private final Predicate<Material.Slot> wanted;

  TextureIds(Sources sources, AssetType<X> textures, Predicate<Material.Slot> wanted) {
    this.wanted = wanted;
    this.sources = sources;
    this.textures = textures;
  }

  /** Asks for each of a model's textures that the compiler found. */
  List<Optional<Dependency<X>>> stream(Model data, LoadContext<?> context, Sources.Output output)
      throws LoadException {
    Set<Integer> colours = colours(data.materials());
    Set<Integer> idle = Variants.idleTextures(data, context.id());
    Map<Integer, Boolean> drawn = new HashMap<>();
    data.materials()
        .forEach(
            material ->
                material
                    .textures()
                    .forEach(
                        (slot, map) ->
                            drawn.merge(map.texture(), wanted.test(slot), Boolean::logicalOr)));
    IntStream.range(0, data.textures().size())
        .filter(texture -> !drawn.getOrDefault(texture, wanted.test(Material.Slot.HEIGHT)))
        .forEach(idle::add);
    Path source = context.file();

    List<Input> inputs = new ArrayList<>(output.inputs());
    List<Optional<Dependency<X>>> streamed = new ArrayList<>();
    for (TextureLink link : data.textures()) {
      boolean colour = colours.contains(streamed.size());
      if (link.origin() == TextureLink.Origin.MISSING) {
        context.warn("Its texture \"" + link.name() + "\" was not found when it was compiled.");
      }
      streamed.add(
          locate(link, source, output)
              .filter(file -> !idle.contains(streamed.size()))
              .map(
                  file -> {
                    if (!storedAt(file).equals(file)) {
                      inputs.add(Watching.input(file));
                      inputs.add(Watching.input(nameOf(file)));
                    }
                    return context.stream(idOf(link, file, colour, context.id()));
                  }));
    }
    if (inputs.size() > output.inputs().size()) {
      sources.watching.note(context.id(), inputs);
    }
    return List.copyOf(streamed);
  }

  /** Returns the sizes of a model and of its textures, as far as its compiled file is at hand. */
  Map<AssetId<?>, Long> estimate(AssetId<?> model) throws IOException {
    Path source = model.file().orElseThrow();
    Map<AssetId<?>, Long> sizes = new HashMap<>(sources.estimate(model));
    Sources.Output output = sources.atHand(source, model.options()).orElse(null);
    if (output == null) {
      return sizes;
    }
    List<TextureLink> links = ModelFile.readSummary(output.file()).textures();
    Set<Integer> colours =
        links.stream().anyMatch(link -> link.origin() == TextureLink.Origin.EMBEDDED)
            ? colours(ModelFile.readMaterials(output.file()))
            : Set.of();
    for (int i = 0; i < links.size(); i++) {
      Path file = locate(links.get(i), source, output).filter(Location::isFile).orElse(null);
      if (file != null) {
        sizes.put(
            idOf(links.get(i), file, colours.contains(i), model), sources.bytesOf(file, Map.of()));
      }
    }
    return sizes;
  }

  private static Set<Integer> colours(List<Material> materials) {
    Set<Integer> colours = new HashSet<>();
    for (Material material : materials) {
      material.textures().entrySet().stream()
          .filter(use -> use.getValue().srgb(use.getKey()))
          .forEach(use -> colours.add(use.getValue().texture()));
    }
    return colours;
  }

  private AssetId<X> idOf(TextureLink link, Path file, boolean colour, AssetId<?> model) {
    return link.origin() == TextureLink.Origin.EMBEDDED && storedAt(file).equals(file)
        ? embedded(model.file().orElseThrow(), link, colour, model.options())
        : linked(nameOf(file), model.options());
  }

  /** Models whose textures are stored once share them in memory too, under the first one's name. */
  private Path nameOf(Path file) {
    Path stored = storedAt(file);
    return stored.equals(file)
        ? file
        : names.compute(
            stored, (key, first) -> first != null && storedAt(first).equals(stored) ? first : file);
  }

  static Path storedAt(Path file) {
    try {
      return Disk.extension(file).equals(TextureFile.EXTENSION) ? TextureFile.storedAt(file) : file;
    } catch (IOException e) {
      // Its load will say why.
      return file;
    }
  }

  private static Optional<Path> locate(TextureLink link, Path source, Sources.Output output) {
    return link.file(output.linksFrom(source));
  }

  /** The slot is no part of the id, so a file is one asset however materials use it. */
  private AssetId<X> linked(Path file, Map<String, String> modelOptions) {
    String side = modelOptions.get(Content.MAX_SIZE);
    return textures.file(file, side == null ? Map.of() : Map.of(Content.MAX_SIZE, side));
  }

  /** It has one user and no file name to go by, so the model says how to filter its mips. */
  private AssetId<X> embedded(
      Path model, TextureLink link, boolean colour, Map<String, String> modelOptions) {
    Map<String, String> options = Variants.arguments(modelOptions);
    options.put(Content.EMBEDDED, link.path());
    options.put(COLOUR_SPACE, colour ? "srgb" : "linear");
    return textures.file(model, options);
  }

  /** Tells a model's height maps from its normal maps, which may take compiling them. */
  Model withHeightMaps(Model data, LoadContext<?> context, Sources.Output output)
      throws LoadException {
    Path source = context.file();
    return data.withHeightMaps(
        index ->
            locate(data.textures().get(index), source, output)
                .flatMap(sources::textureFacts)
                .filter(TextureFacts::isGrey)
                .isPresent());
  }
}
