package dev.backlot.render.scene;

import dev.backlot.format.Model;
import dev.backlot.format.Storage;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A model with its textures.
 *
 * @param textures one for each of {@link Model#textures()}, in its order
 * @param greenDown those of them that are DirectX normal maps
 */
public record TexturedModel(Model model, List<TextureState> textures, Set<Integer> greenDown) {
  public TexturedModel(Model model, List<TextureState> textures) {
    this(model, textures, Set.of());
  }

  /** Returns the storage of the model and of each texture that is there. */
  public List<Storage> storages() {
    return Stream.concat(
            Stream.of(model.storage()),
            textures.stream()
                .flatMap(
                    state ->
                        state instanceof TextureState.Ready ready
                            ? Stream.of(ready.texture().storage())
                            : Stream.empty()))
        .distinct()
        .toList();
  }

  public TexturedModel {
    textures = List.copyOf(textures);
    if (textures.size() != model.textures().size()) {
      throw new IllegalArgumentException("Each texture link needs one state.");
    }
  }
}
