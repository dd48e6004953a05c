package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Dependency;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import dev.backlot.format.Collider;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;

/** Loads a model: its simplified meshes first, if it is heavy. Its textures stream in. */
final class ModelLoader implements Loader<LoadedModel> {

  private final Sources sources;
  private final TextureIds<LoadedTexture> textures;
  private final Assets assets;
  private final Optional<LoadedModel> placeholder =
      Optional.of(new LoadedModel(Placeholders.model()));

  ModelLoader(Sources sources, AssetType<LoadedTexture> textures, Assets assets) {
    this.sources = sources;
    this.textures = new TextureIds<>(sources, textures, slot -> true);
    this.assets = assets;
  }

  @Override
  public Optional<LoadedModel> prepare(AssetId<LoadedModel> id) {
    return placeholder;
  }

  @Override
  public Staged<LoadedModel> read(LoadContext<LoadedModel> context)
      throws IOException, LoadException {
    Sources.Output output = sources.model(context);
    Optional<Model> simplified = output.readStandIn(context, ModelFile::readStandIn);
    if (simplified.isPresent()) {
      LoadedModel standIn =
          withTextures(
              Variants.chosen(simplified.get(), context.id()), context, output, Optional.empty());
      context.standIn(new StagedStorage<>(standIn.data().storage(), () -> standIn));
    }
    Model data = Variants.chosen(output.read(context, ModelFile::read), context.id());
    LoadedModel model = withTextures(data, context, output, collider(data, context.id()));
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
    return isPlaceholder(value)
        ? 0
        : value.data().bytes() + value.collider().map(Collider::bytes).orElse(0L);
  }

  @Override
  public Map<AssetId<?>, Long> estimate(AssetId<LoadedModel> id) throws IOException {
    return textures.estimate(id);
  }

  static Optional<Collider> collider(Model data, AssetId<?> id) {
    return data.primitives().anyMatch(primitive -> primitive.tree().hasRemaining())
            || "true".equals(id.options().get(Content.BOX_TREE))
        ? Optional.of(new Collider(data))
        : Optional.empty();
  }

  private boolean isPlaceholder(LoadedModel value) {
    return value.equals(placeholder.orElseThrow());
  }

  private LoadedModel withTextures(
      Model data, LoadContext<?> context, Sources.Output output, Optional<Collider> collider)
      throws LoadException {
    Iterator<Optional<Dependency<LoadedTexture>>> streamed =
        textures.stream(data, context, output).iterator();
    return new LoadedModel(
        data,
        output.compiled(),
        data.textures().stream().map(link -> new ModelTexture(link, streamed.next())).toList(),
        collider);
  }
}
