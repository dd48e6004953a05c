package dev.backlot.ui.preview;

import dev.backlot.format.Texture;
import dev.backlot.render.scene.TexturedModel;
import java.nio.file.Path;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** One selected asset, as far as it has loaded. Its path is its identity. */
public sealed interface PreviewItem {
  Path path();

  /** Returns the file's name. */
  default String name() {
    return String.valueOf(path().getFileName());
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
