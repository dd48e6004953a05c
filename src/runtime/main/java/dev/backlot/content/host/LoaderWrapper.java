package dev.backlot.content.host;

import dev.backlot.asset.Assets;
import dev.backlot.asset.Loader;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.Content;

/**
 * Lets the window put something around the loaders of models and textures. By itself it adds
 * nothing.
 */
public class LoaderWrapper {
  /** Returns the loader to register in place of this one. */
  public <T> Loader<T> wrap(Loader<T> loader) {
    return loader;
  }

  public Content register(Assets assets, ResourceCompiler compiler) {
    return new Content(assets, compiler, this) {};
  }
}
