package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureLink;
import dev.backlot.format.internal.Weight;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Loads a model: its simplified meshes first, if it is heavy. Its textures stream in. */
final class ModelLoader implements Loader<LoadedModel> {
  static final String COLOUR_SPACE = "colour-space";

  private final Sources sources;
  private final AssetType<LoadedTexture> textures;
  private final Assets assets;
  private final Optional<LoadedModel> placeholder =
      Optional.of(new LoadedModel(Placeholders.model()));

  ModelLoader(Sources sources, AssetType<LoadedTexture> textures, Assets assets) {
    this.sources = sources;
    this.textures = textures;
    this.assets = assets;
  }

  @Override
  public Optional<LoadedModel> prepare(AssetId<LoadedModel> id) {
    return placeholder;
  }

  @Override
  public Staged<LoadedModel> read(LoadContext<LoadedModel> context)
      throws IOException, LoadException {
    Path source = context.file();
    Sources.Output output = sources.model(context);
    Optional<Model> simplified = output.read(context, ModelFile::readStandIn);
    if (simplified.isPresent()) {
      LoadedModel standIn = withTextures(simplified.get(), context, source, output);
      context.standIn(new StagedStorage<>(standIn.data().storage(), () -> standIn));
    }
    LoadedModel model =
        withTextures(output.read(context, ModelFile::read), context, source, output);
    return new StagedStorage<>(
        model.data().storage(),
        () -> {
          if (context.isReload()) {
            // They are part of the file that has just been read again.
            model.textures().stream()
                .filter(texture -> texture.link().origin() == TextureLink.Origin.EMBEDDED)
                .forEach(texture -> texture.id().ifPresent(assets::reload));
          }
          return model;
        });
  }

  @Override
  public void dispose(LoadedModel value) {
    if (!isPlaceholder(value)) {
      value.data().storage().close();
    }
  }

  @Override
  public long bytes(LoadedModel value) {
    return isPlaceholder(value) ? 0 : Weight.of(value.data());
  }

  private boolean isPlaceholder(LoadedModel value) {
    return value.equals(placeholder.orElseThrow());
  }

  private LoadedModel withTextures(
      Model data, LoadContext<?> context, Path source, Sources.Output output) {
    Set<Integer> colours = new HashSet<>();
    data.materials().stream()
        .flatMap(material -> material.textures().entrySet().stream())
        .filter(use -> use.getKey().srgb())
        .forEach(use -> colours.add(use.getValue().texture()));
    Map<String, String> options = context.id().options();
    List<ModelTexture> streamed = new ArrayList<>();
    for (TextureLink link : data.textures()) {
      Optional<AssetId<LoadedTexture>> id =
          switch (link.origin()) {
            case MISSING -> Optional.empty();
            case FILE -> locate(link, source, output).map(file -> linked(file, options));
            case EMBEDDED ->
                locate(link, source, output)
                    .map(
                        file -> embedded(source, link, colours.contains(streamed.size()), options));
          };
      streamed.add(new ModelTexture(link, id.map(context::stream)));
    }
    return new LoadedModel(data, output.compiled(), List.copyOf(streamed));
  }

  /** A compiled file may come from anywhere, so it may not lead onto another network share. */
  private static Optional<Path> locate(TextureLink link, Path source, Sources.Output output) {
    try {
      Path file = output.resolve(source, link.path());
      boolean share = link.path().replace('\\', '/').startsWith("//");
      return share && !Objects.equals(file.getRoot(), source.getRoot())
          ? Optional.empty()
          : Optional.of(file);
    } catch (InvalidPathException notOnThisSystem) {
      return Optional.empty();
    }
  }

  /** The slot is no part of the id, so a file is one asset however materials use it. */
  private AssetId<LoadedTexture> linked(Path file, Map<String, String> modelOptions) {
    String side = modelOptions.get(Content.MAX_SIZE);
    return textures.file(file, side == null ? Map.of() : Map.of(Content.MAX_SIZE, side));
  }

  /** It has one user and no file name to go by, so the model says how to filter its mips. */
  private AssetId<LoadedTexture> embedded(
      Path model, TextureLink link, boolean colour, Map<String, String> modelOptions) {
    Map<String, String> options = new HashMap<>(modelOptions);
    options.put(Content.EMBEDDED, link.path());
    options.put(COLOUR_SPACE, colour ? "srgb" : "linear");
    return textures.file(model, options);
  }
}
