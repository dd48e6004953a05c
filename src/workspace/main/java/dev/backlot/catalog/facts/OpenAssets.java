package dev.backlot.catalog.facts;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadException;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.LoadedTexture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Loads assets on the calling thread, the way that the window does, and holds them until it is
 * closed.
 */
public final class OpenAssets implements AutoCloseable {
  private final Assets assets;
  private final Content content;
  private final Map<String, String> options;
  private final List<Handle<?>> held = new ArrayList<>();

  /** Takes the longest side that a texture needs, or 0 for all of it. */
  public OpenAssets(HostCompiler compiler, int side) {
    // Whole textures are slow enough to decode two at once.
    assets = Assets.builder().workers(side == 0 ? 1 : 0).build();
    content = Content.register(assets, compiler);
    options = side == 0 ? Map.of() : Map.of(Content.MAX_SIZE, "" + side);
    // Failures are for the caller to report, and not for the log.
    assets.onChange(ids -> {});
  }

  /** Loads a model with the textures of all its variants. */
  public LoadedModel model(Path file) throws IOException {
    return model(file, "");
  }

  /** Loads a model in one variant. */
  public LoadedModel model(Path file, String variant) throws IOException {
    return load(Content.variant(content.models().file(file, options), variant));
  }

  /** Returns the models that have been loaded. */
  public List<LoadedModel> models() {
    return held.stream()
        .<Object>map(Handle::get)
        .filter(LoadedModel.class::isInstance)
        .map(LoadedModel.class::cast)
        .toList();
  }

  public LoadedTexture texture(Path file) throws IOException {
    return load(content.textures().file(file, options));
  }

  /**
   * Returns all that went into what has been loaded; nothing if that is not known, or a texture has
   * failed.
   */
  public Optional<List<Input>> inputs() {
    List<Optional<Compiled>> results =
        assets.snapshot().stream()
            .map(
                status ->
                    assets
                        .find(status.id())
                        .<Compiled>flatMap(
                            value ->
                                value instanceof LoadedModel model
                                    ? model.compiled()
                                    : ((LoadedTexture) value).compiled()))
            .toList();
    return results.stream().allMatch(Optional::isPresent)
        ? Optional.of(
            results.stream()
                .flatMap(result -> result.orElseThrow().inputs().stream())
                .distinct()
                .toList())
        : Optional.empty();
  }

  private <T> T load(AssetId<T> id) throws IOException {
    try {
      Handle<T> handle = assets.loadNow(id, "command");
      held.add(handle);
      return handle.get();
    } catch (LoadException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    held.forEach(Handle::close);
    assets.close();
  }
}
