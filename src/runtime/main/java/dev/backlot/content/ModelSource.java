package dev.backlot.content;

import dev.backlot.asset.Dependency;
import dev.backlot.format.Collider;
import dev.backlot.format.Model;
import java.util.List;
import java.util.Optional;

/**
 * What an {@link Uploader} makes a model from.
 *
 * @param <X> the game's kind of texture
 */
public final class ModelSource<X> {
  private final Model data;
  private final List<Optional<Dependency<X>>> textures;
  private final Optional<Collider> collider;

  ModelSource(Model data, List<Optional<Dependency<X>>> textures, Optional<Collider> collider) {
    this.data = data;
    this.textures = textures;
    this.collider = collider;
  }

  /** Returns the scene. */
  public Model data() {
    return data;
  }

  /**
   * Returns one of {@link Model#textures()}, which streams in and is held as long as the model;
   * empty if the compiler did not find its file.
   */
  public Optional<Dependency<X>> texture(int index) {
    return textures.get(index);
  }

  /** See {@link LoadedModel#collider}. */
  public Optional<Collider> collider() {
    return collider;
  }
}
