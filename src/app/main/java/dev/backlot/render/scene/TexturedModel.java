package dev.backlot.render.scene;

import dev.backlot.format.Model;
import java.util.List;

/**
 * A model with its textures.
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
}
