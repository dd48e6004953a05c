package dev.backlot.format;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model with its textures, and so with all that can only be decided from both.
 *
 * @param model with its {@linkplain Model#withHeightMaps height maps} told from its normal maps
 * @param textures one for each of {@link Model#textures()}, in its order
 */
public record TexturedModel(Model model, List<TextureState> textures) {
  public TexturedModel {
    List<TextureState> states = List.copyOf(textures);
    if (states.size() != model.textures().size()) {
      throw new IllegalArgumentException("Each texture link needs one state.");
    }
    textures = states;
    model =
        model.withHeightMaps(
            index ->
                states.get(index) instanceof TextureState.Ready ready
                    && ready.texture().facts().isGrey());
  }

  /** Returns one of its textures, if that is there. */
  public Optional<Texture> texture(int index) {
    return textures.get(index) instanceof TextureState.Ready ready
        ? Optional.of(ready.texture())
        : Optional.empty();
  }

  /** Returns each texture that is there, once. */
  public Stream<Texture> readyTextures() {
    return IntStream.range(0, textures.size())
        .mapToObj(this::texture)
        .flatMap(Optional::stream)
        .distinct();
  }

  /** Returns the storage of the model and of each texture that is there. */
  public List<Storage> storages() {
    return Stream.concat(Stream.of(model.storage()), readyTextures().map(Texture::storage))
        .toList();
  }
}
