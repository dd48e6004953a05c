package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.LoadGroup;
import dev.backlot.base.Disk;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.host.LoaderWrapper;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFile;
import dev.backlot.format.internal.AssetIndex;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The asset types "model" and "texture". The options of an id are arguments for the file's plug-in.
 *
 * <p>A load that the compiler refuses has the {@link dev.backlot.compiler.CompileException} as its
 * error's cause. A reload compiles again, whatever the cache holds.
 */
public class Content {
  /** The option that makes a separate, small version: the longest side of a texture, in pixels. */
  public static final String MAX_SIZE = "max-size";

  /** The option that marks an image inside a model. The id's file is the model. */
  public static final String EMBEDDED = "embedded";

  /**
   * The option, and the compiler's argument, that gives a model a {@linkplain LoadedModel#collider
   * collider} if it is "true". Its trees are built on a worker unless the file has them.
   */
  public static final String BOX_TREE = "box-tree";

  /**
   * The option that names one of a model's variants. See {@link #variant}. The empty name keeps its
   * usual look, and loads the textures of all.
   */
  public static final String VARIANT = "variant";

  /** The stage of a load that is reading compiled data. Any other is a plug-in's, for people. */
  public static final String READING = "reading";

  private final AssetType<LoadedModel> models;
  private final AssetType<LoadedTexture> textures;

  private final Assets assets;
  private final Sources sources;
  private @Nullable AssetType<ByteBuffer> bytes;
  private Path root = Path.of("");

  /** Not for programs: use {@link #register}. */
  protected Content(Assets assets, @Nullable ResourceCompiler compiler, LoaderWrapper wrapper) {
    this.assets = assets;
    sources = new Sources(assets, compiler);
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
    return new Content(assets, null, new LoaderWrapper());
  }

  /** Registers loaders for source files and compiled files. Close the assets, then the compiler. */
  public static Content register(Assets assets, ResourceCompiler compiler) {
    return new Content(assets, compiler, new LoaderWrapper());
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

  /**
   * Returns the id of a separate copy of a model, with the materials and the textures of one of its
   * variants. It fails to load if the model has none of that name.
   */
  public static <T> AssetId<T> variant(AssetId<T> model, String name) {
    Map<String, String> options = new HashMap<>(model.options());
    options.put(VARIANT, name);
    return model.type().file(model.file().orElseThrow(), options);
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

  /**
   * Registers a game's own kind of texture, which takes over the extensions of textures.
   *
   * @param name as for {@link Assets#register}
   */
  public <T> AssetType<T> registerTextures(String name, Uploader<Texture, T> uploader) {
    return assets.register(
        name,
        new UploadingLoader<>(
            context -> sources.texture(context).read(context, TextureFile::read),
            Texture::storage,
            sources::estimate,
            uploader),
        sources.extensions(TextureFile.EXTENSION));
  }

  /**
   * Registers a game's own kind of model, which takes over the extensions of models.
   *
   * @param textureType what its textures load as
   */
  public <X, T> AssetType<T> registerModels(
      String name, AssetType<X> textureType, Uploader<ModelSource<X>, T> uploader) {
    return registerModels(name, textureType, slot -> true, uploader);
  }

  /**
   * Like the other, but loads only the textures that some wanted slot has. That is asked on a
   * worker.
   */
  public <X, T> AssetType<T> registerModels(
      String name,
      AssetType<X> textureType,
      Predicate<Material.Slot> wanted,
      Uploader<ModelSource<X>, T> uploader) {
    TextureIds<X> ids = new TextureIds<>(sources, textureType, wanted);
    UploadingLoader.Reader<ModelSource<X>> reader =
        context -> {
          Sources.Output output = sources.model(context);
          Model data =
              ids.withHeightMaps(
                  Variants.chosen(output.read(context, ModelFile::read), context.id()),
                  context,
                  output);
          return new ModelSource<>(
              data, ids.stream(data, context, output), ModelLoader.collider(data, context.id()));
        };
    return assets.register(
        name,
        new UploadingLoader<>(reader, source -> source.data().storage(), ids::estimate, uploader),
        sources.extensions(ModelFile.EXTENSION));
  }

  /**
   * Returns the id of any file as its bytes, such as one that a build has copied. Main thread only.
   */
  public AssetId<ByteBuffer> bytes(Path file) {
    if (bytes == null) {
      bytes = assets.register("file's bytes", new BytesLoader(sources.watching));
    }
    return bytes.file(file);
  }

  /**
   * Sets the folder that {@link #file} and {@link #group} start from; at first, the working one.
   */
  public Content mount(Path folder) {
    root = folder;
    return this;
  }

  /**
   * Mounts a folder of the class path, in a jar or not. A jar stays open until the program ends.
   *
   * @param folder as for {@link ClassLoader#getResource}
   */
  public Content mount(ClassLoader loader, String folder) throws IOException {
    URL place = loader.getResource(folder);
    if (place == null) {
      throw new NoSuchFileException(folder, null, "it is not on the class path");
    }
    URI uri = URI.create(place.toString());
    if (uri.getScheme().equals("jar")) {
      try {
        FileSystems.newFileSystem(uri, Map.of());
      } catch (FileSystemAlreadyExistsException e) {
        // It serves for this folder too.
      }
    }
    return mount(Path.of(uri));
  }

  /** Returns a path below the mounted folder. */
  public Path file(String name) {
    return root.resolve(name.replace('\\', '/'));
  }

  /**
   * Returns the files of one of a manifest's assets, less the textures that its models bring. This
   * reads the small index that the build wrote. With no index, they are the files below the folder
   * of that name.
   *
   * @throws UncheckedIOException if the mounted folder has no asset of this name
   */
  public List<Path> members(String name) {
    try {
      if (Files.exists(file(name).resolve(AssetIndex.FILE)) || !Files.isDirectory(file(name))) {
        return AssetIndex.read(file(name).resolve(AssetIndex.FILE));
      }
      try (Stream<Path> files = Files.walk(file(name))) {
        return files
            .filter(
                file ->
                    assets.typeFor(file).isPresent()
                        && Files.isRegularFile(file)
                        && !Disk.name(Disk.parent(file)).endsWith(".embedded"))
            .sorted()
            .toList();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot load the asset \"" + name + "\": " + Disk.explain(e), e);
    }
  }

  /**
   * Begins a group of an asset's {@link #members}. Each loads as the type that is registered for
   * its extension, or else as its {@link #bytes}.
   */
  public LoadGroup.Builder group(String name) {
    LoadGroup.Builder group = assets.group(name);
    members(name)
        .forEach(
            file ->
                group.add(
                    assets
                        .typeFor(file)
                        .<AssetId<?>>map(type -> type.file(file))
                        .orElseGet(() -> bytes(file))));
    return group;
  }

  /**
   * Reloads each asset of these types when its file changes, or any that went into it, such as a
   * material library. One that failed is tried again. Files in a jar are not followed.
   *
   * @return what ends it
   */
  public Closeable hotReload() throws IOException {
    return sources.watching.start();
  }
}
