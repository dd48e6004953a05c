package dev.backlot.ui.preview;

import dev.backlot.asset.AssetState;
import dev.backlot.asset.Handle;
import dev.backlot.asset.Quality;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.LoadedTexture;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** One selected asset, as far as it has loaded. Its path is its identity. */
public sealed interface PreviewItem {
  Path path();

  /** Returns the memory that it is drawn from. */
  default List<Storage> storages() {
    return this instanceof OfModel model
        ? model.content().storages()
        : this instanceof OfTexture texture ? List.of(texture.texture().storage()) : List.of();
  }

  /** Returns the file's name. */
  default String name() {
    return String.valueOf(path().getFileName());
  }

  /** Returns what a handle has to show now. */
  static PreviewItem of(Path path, Handle<?> handle, Supplier<Optional<Image>> thumbnail) {
    boolean standIn = handle.quality() == Quality.STAND_IN;
    if (handle.state() == AssetState.FAILED) {
      return new Failed(path, handle.error().orElseThrow().getMessage());
    } else if (standIn || handle.quality() == Quality.REAL) {
      return handle.get() instanceof LoadedModel model
          ? new OfModel(path, model.textured(), standIn)
          : new OfTexture(path, ((LoadedTexture) handle.get()).data(), standIn);
    }
    return new Loading(path, thumbnail.get().orElse(null));
  }

  /** Returns whether it has loaded, with all of its textures that will. */
  default boolean isWhole() {
    return this instanceof OfModel model
        ? !model.standIn() && !model.content().textures().contains(TextureState.Absent.LOADING)
        : this instanceof OfTexture texture && !texture.standIn();
  }

  /** Nothing can be drawn yet. With no thumbnail, a neutral shape holds its place. */
  record Loading(Path path, @Nullable Image thumbnail) implements PreviewItem {}

  /** It cannot be loaded. */
  record Failed(Path path, String reason) implements PreviewItem {}

  /** A model, or the simplified one that stands in for it. */
  record OfModel(Path path, TexturedModel content, boolean standIn) implements PreviewItem {}

  /** A texture, or its small mips. */
  record OfTexture(Path path, Texture texture, boolean standIn) implements PreviewItem {}
}
