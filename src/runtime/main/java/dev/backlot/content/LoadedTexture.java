package dev.backlot.content;

import dev.backlot.compiler.Compiled;
import dev.backlot.format.Texture;
import java.util.Optional;

/**
 * A texture as an asset. Its data is freed when the asset is disposed.
 *
 * @param data ready for upload
 * @param compiled the compiler's warnings, and its inputs, which for an embedded image are its
 *     model's; empty if no compiler was involved
 */
public record LoadedTexture(Texture data, Optional<Compiled> compiled) {
  /** Wraps a texture built in code, to be adopted. */
  public LoadedTexture(Texture data) {
    this(data, Optional.empty());
  }
}
