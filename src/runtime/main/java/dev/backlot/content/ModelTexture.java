package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Dependency;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.Quality;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureLink;
import dev.backlot.format.TextureState;
import java.util.Optional;

/** What has become of one of a model's textures, as of each call. Main thread only. */
public final class ModelTexture {
  private final TextureLink link;
  private final Optional<Dependency<LoadedTexture>> asset;

  ModelTexture(TextureLink link, Optional<Dependency<LoadedTexture>> asset) {
    this.link = link;
    this.asset = asset;
  }

  static ModelTexture missing(TextureLink link) {
    return new ModelTexture(link, Optional.empty());
  }

  /** Returns the model's reference to it. */
  public TextureLink link() {
    return link;
  }

  /** Returns its asset's id; empty if the compiler did not find the file. */
  public Optional<AssetId<LoadedTexture>> id() {
    return asset.map(Dependency::id);
  }

  /** Returns whether it is there, and if not, why. */
  public State state() {
    if (asset.isEmpty()) {
      return State.MISSING;
    }
    return switch (asset.get().state()) {
      case QUEUED, READING, WAITING, STAGED -> State.LOADING;
      case READY -> State.READY;
      case FAILED ->
          error().filter(error -> error.reason() == LoadException.Reason.NOT_FOUND).isPresent()
              ? State.MISSING
              : State.FAILED;
    };
  }

  /** Returns the texture, or its stand-in while it loads; never a placeholder. Do not keep it. */
  public Optional<Texture> texture() {
    return asset
        .filter(
            held ->
                held.quality() == Quality.REAL
                    || (held.quality() == Quality.STAND_IN && state() == State.LOADING))
        .flatMap(Dependency::current)
        .map(LoadedTexture::data);
  }

  /** Returns the texture, or the reason that there is none. */
  public TextureState current() {
    return texture()
        .<TextureState>map(TextureState.Ready::new)
        .orElseGet(
            () ->
                switch (state()) {
                  case LOADING, READY -> TextureState.Absent.LOADING;
                  case MISSING -> TextureState.Absent.MISSING;
                  case FAILED -> TextureState.Absent.FAILED;
                });
  }

  /** Returns why it failed, or why its latest reload did. */
  public Optional<LoadException> error() {
    return asset.flatMap(Dependency::error);
  }

  /** The states that should look different from one another. */
  public enum State {
    /** On its way. */
    LOADING,
    /** Loaded. */
    READY,
    /** There is no such file; or only another variant uses it, and so it is not loaded. */
    MISSING,
    /** The file is there, but cannot be read. */
    FAILED
  }
}
