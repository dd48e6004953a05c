package dev.backlot.content;

import dev.backlot.compiler.Compiled;
import dev.backlot.format.Collider;
import dev.backlot.format.Model;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model as an asset. Its data is freed when the asset is disposed. It does not wait for its
 * textures: they stream in, and a handle's {@code onChange} tells of each.
 */
public final class LoadedModel {
  private final Model data;
  private final Optional<Compiled> compiled;
  private final List<ModelTexture> textures;
  private final Optional<Collider> collider;
  private @Nullable TexturedModel textured;

  /** Wraps a model built in code, to be adopted. Its texture links, if any, count as missing. */
  public LoadedModel(Model data) {
    this(
        data,
        Optional.empty(),
        data.textures().stream().map(ModelTexture::missing).toList(),
        Optional.empty());
  }

  LoadedModel(
      Model data,
      Optional<Compiled> compiled,
      List<ModelTexture> textures,
      Optional<Collider> collider) {
    this.collider = collider;
    this.data = data;
    this.compiled = compiled;
    this.textures = textures;
  }

  /** Returns the scene, ready for upload. */
  public Model data() {
    return data;
  }

  /** Returns the compiler's warnings, references and inputs; empty if no compiler was involved. */
  public Optional<Compiled> compiled() {
    return compiled;
  }

  /** Returns one live entry for each of {@link Model#textures()}, in the same order. */
  public List<ModelTexture> textures() {
    return textures;
  }

  /** Returns whether no texture is still loading. */
  public boolean texturesSettled() {
    return textures.stream().noneMatch(texture -> texture.state() == ModelTexture.State.LOADING);
  }

  /**
   * Returns its triangles for rays and physics, if it was compiled or loaded with {@link
   * Content#BOX_TREE}.
   */
  public Optional<Collider> collider() {
    return collider;
  }

  /** Returns it with its textures as they are now, to be drawn or compared. Main thread only. */
  public TexturedModel textured() {
    List<TextureState> now = textures.stream().map(ModelTexture::current).toList();
    if (textured == null || !textured.textures().equals(now)) {
      textured = new TexturedModel(data, now);
    }
    return textured;
  }
}
