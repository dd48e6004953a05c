package dev.backlot.render;

import dev.backlot.format.Texture;
import org.jspecify.annotations.Nullable;

/** What stands behind one of a model's texture links. */
public sealed interface TextureState {
  /** The texture is there. Two of these are equal if they hold the same instance. */
  record Ready(Texture texture) implements TextureState {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Ready ready && ready.texture.storage() == texture.storage();
    }

    @Override
    public int hashCode() {
      return texture.storage().hashCode();
    }
  }

  /** Why there is no texture to draw, from the mildest reason to the gravest. */
  enum Absent implements TextureState {
    /** Drawn as plain grey. */
    LOADING,
    /** Drawn with orange stripes. */
    FAILED,
    /** Drawn with magenta checks. */
    MISSING
  }
}
