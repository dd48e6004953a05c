package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Loads a texture: its small mips first, if it is large. */
final class TextureLoader implements Loader<LoadedTexture> {
  private final Sources sources;
  private final Optional<LoadedTexture> placeholder =
      Optional.of(new LoadedTexture(Placeholders.texture()));

  TextureLoader(Sources sources) {
    this.sources = sources;
  }

  @Override
  public Optional<LoadedTexture> prepare(AssetId<LoadedTexture> id) {
    return placeholder;
  }

  @Override
  public Staged<LoadedTexture> read(LoadContext<LoadedTexture> context)
      throws IOException, LoadException {
    Sources.Output output = sources.texture(context);
    Optional<Texture> smallMips = output.readStandIn(context, TextureFile::readStandIn);
    if (smallMips.isPresent()) {
      Staged<LoadedTexture> standIn = stage(smallMips.get(), output);
      if (isEnough(smallMips.get(), context.id())) {
        return standIn;
      }
      context.standIn(standIn);
    }
    return stage(output.read(context, TextureFile::read), output);
  }

  @Override
  public void dispose(LoadedTexture value) {
    if (!isPlaceholder(value)) {
      value.data().storage().close();
    }
  }

  @Override
  public long bytes(LoadedTexture value) {
    return isPlaceholder(value) ? 0 : value.data().storage().bytes();
  }

  @Override
  public Map<AssetId<?>, Long> estimate(AssetId<LoadedTexture> id) throws IOException {
    return sources.estimate(id);
  }

  /** A file that was compiled already cannot be made smaller, but its small mips may do. */
  private static boolean isEnough(Texture smallMips, AssetId<?> id) {
    String wanted = id.options().getOrDefault(Content.MAX_SIZE, "");
    Texture.Level largest = smallMips.levels().get(0);
    return wanted.matches("[1-9]\\d{0,8}")
        && Integer.parseInt(wanted) <= Math.max(largest.width(), largest.height());
  }

  private boolean isPlaceholder(LoadedTexture value) {
    return value.equals(placeholder.orElseThrow());
  }

  private static Staged<LoadedTexture> stage(Texture data, Sources.Output output) {
    return new StagedStorage<>(data.storage(), () -> new LoadedTexture(data, output.compiled()));
  }
}
