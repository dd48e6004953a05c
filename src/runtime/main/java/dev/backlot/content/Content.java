package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Loader;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFile;
import java.nio.file.Path;
import java.util.Map;

/**
 * The asset types "model" and "texture". The options of an id are arguments for the file's plug-in.
 *
 * <p>A load that the compiler refuses has the {@link dev.backlot.compiler.CompileException} as its
 * error's cause. A reload compiles again, whatever the cache holds.
 */
public final class Content {
  /** The option that makes a separate, small version: the longest side of a texture, in pixels. */
  public static final String MAX_SIZE = "max-size";

  /** The option that marks an image inside a model. The id's file is the model. */
  public static final String EMBEDDED = "embedded";

  /** The stage of a load that is reading compiled data. Any other is a plug-in's, for people. */
  public static final String READING = "reading";

  private static final Wrapper UNWRAPPED =
      new Wrapper() {
        @Override
        public <T> Loader<T> wrap(Loader<T> loader) {
          return loader;
        }
      };

  private final AssetType<LoadedModel> models;
  private final AssetType<LoadedTexture> textures;

  private Content(Assets assets, Sources sources, Wrapper wrapper) {
    textures =
        assets.register(
            "texture",
            wrapper.wrap(new TextureLoader(sources)),
            sources.extensions(TextureFile.EXTENSION));
    models =
        assets.register(
            "model",
            wrapper.wrap(new ModelLoader(sources, textures, assets)),
            sources.extensions(ModelFile.EXTENSION));
  }

  /** Registers loaders for compiled files alone, as a shipped game needs. No process is started. */
  public static Content register(Assets assets) {
    return new Content(assets, new Sources(null), UNWRAPPED);
  }

  /** Registers loaders for source files and compiled files. Close the assets, then the compiler. */
  public static Content register(Assets assets, ResourceCompiler compiler) {
    return register(assets, compiler, UNWRAPPED);
  }

  /** Registers loaders for source files and compiled files, each inside one of the caller's. */
  public static Content register(Assets assets, ResourceCompiler compiler, Wrapper wrapper) {
    return new Content(assets, new Sources(compiler), wrapper);
  }

  /** Returns the type of models. */
  public AssetType<LoadedModel> models() {
    return models;
  }

  /** Returns the type of textures. */
  public AssetType<LoadedTexture> textures() {
    return textures;
  }

  /** Returns the id of a model. */
  public AssetId<LoadedModel> model(Path file) {
    return models.file(file);
  }

  /** Returns the id of a texture, which is also the one by which models hold it. */
  public AssetId<LoadedTexture> texture(Path file) {
    return textures.file(file);
  }

  /** Returns the id of a separate copy of a model whose textures are small versions. */
  public AssetId<LoadedModel> smallModel(Path file, int side) {
    return models.file(file, Map.of(MAX_SIZE, Integer.toString(side)));
  }

  /** Returns the id of a separate version of a texture, compiled with no side longer than this. */
  public AssetId<LoadedTexture> smallTexture(Path file, int side) {
    return textures.file(file, Map.of(MAX_SIZE, Integer.toString(side)));
  }

  /** Puts something around a loader, such as a delay or a log. See {@link Loader#withRead}. */
  public interface Wrapper {
    /** Returns the loader to register in place of this one. */
    <T> Loader<T> wrap(Loader<T> loader);
  }
}
