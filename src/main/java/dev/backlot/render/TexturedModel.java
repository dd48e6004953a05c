package dev.backlot.render;

import dev.backlot.format.Model;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model with its textures. Two are equal if they hold the same instances.
 *
 * @param textures one for each of {@link Model#textures()}, in its order
 */
public record TexturedModel(Model model, List<TextureState> textures) {
  public TexturedModel {
    textures = List.copyOf(textures);
    if (textures.size() != model.textures().size()) {
      throw new IllegalArgumentException("Each texture link needs one state.");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TexturedModel that
        && that.model.storage() == model.storage()
        && that.textures.equals(textures);
  }

  @Override
  public int hashCode() {
    return 31 * model.storage().hashCode() + textures.hashCode();
  }
}
