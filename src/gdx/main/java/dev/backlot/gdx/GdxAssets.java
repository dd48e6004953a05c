package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Cubemap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.LoadGroup;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.Content;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of libGDX's {@code AssetManager}. Make it in {@code create}, call {@link #update}
 * in each {@code render} while no batch has begun, and dispose of it last.
 *
 * <p>An asset is named by its source's path below the folder, such as {@code props/cart.obj},
 * whether the folder holds sources or what {@code backlot compile} made of them.
 */
public final class GdxAssets implements Disposable {
  private static final Duration BUDGET = Duration.ofMillis(4);

  private final Assets assets;
  private final Content content;
  private final @Nullable ResourceCompiler compiler;
  private final ModelUploader modelUploader = new ModelUploader();
  private final AssetType<Cubemap> cubemaps;
  private final AssetType<Texture> textures;
  private final AssetType<Model> models;
  private final Set<LoadException> logged = Collections.newSetFromMap(new WeakHashMap<>());
  private Map<String, String> modelOptions = Map.of();
  private @Nullable Closeable watch;

  /**
   * Takes over a loader with settings of the game's own, and a compiler if sources are to load.
   *
   * @param folder of sources, on the disk; of compiled files, on the class path or else on the disk
   */
  public GdxAssets(String folder, Assets assets, @Nullable ResourceCompiler compiler) {
    this.assets = assets;
    this.compiler = compiler;
    content = compiler == null ? Content.register(assets) : Content.register(assets, compiler);
    cubemaps = content.registerTextures("cube map", new TextureUploader<>(6, LiveCubemap::new));
    textures = content.registerTextures("2D texture", new TextureUploader<>(1, LiveTexture::new));
    models = content.registerModels("g3d model", textures, modelUploader);
    try {
      mount(folder);
    } catch (IOException e) {
      dispose();
      throw new GdxRuntimeException(folder + " is no folder on the disk or on the class path.", e);
    }
  }

  /**
   * A game's own assets go first, since the working folder may be any, and have a folder of that
   * name.
   */
  private void mount(String folder) throws IOException {
    ClassLoader classes = Thread.currentThread().getContextClassLoader();
    boolean onDisk = Files.isDirectory(Path.of(folder));
    if (!onDisk || (compiler == null && classes.getResource(folder) != null)) {
      content.mount(classes, folder);
      if (!onDisk || holdsCompiledFiles(content.file(""))) {
        return;
      }
    }
    content.mount(Path.of(folder));
  }

  private static boolean holdsCompiledFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.anyMatch(file -> file.toString().matches("(?s).*\\.bl(model|tex|index)"));
    }
  }

  /**
   * Loads compiled files, as a shipped game does, from a folder on the class path or else the disk.
   */
  public static GdxAssets compiled(String folder) {
    return new GdxAssets(folder, Assets.builder().build(), null);
  }

  /**
   * Loads source files, in worker processes that have an LWJGL of their own.
   *
   * @param installation an unpacked Backlot of this version
   */
  public static GdxAssets sources(String folder, Path installation) {
    ResourceCompiler compiler = ResourceCompiler.builder().installation(installation).build();
    return new GdxAssets(folder, Assets.builder().build(), compiler);
  }

  /** Returns the loader, for groups, pausing, and types of the game's own. */
  public Assets loader() {
    return assets;
  }

  /** Returns what it loads with, for a file's bytes or its data on the CPU. */
  public Content content() {
    return content;
  }

  /**
   * Has models from now on keep their vertices and indices readable, which doubles their memory.
   */
  public GdxAssets keepVertices() {
    modelUploader.keepsVertices = true;
    return this;
  }

  /** Splits skins from now on for shaders that take so many bones: 12, as libGDX's do, or more. */
  public GdxAssets maxBones(int count) {
    if (count < MeshSplitter.LEAST_BONES) {
      throw new IllegalArgumentException("One triangle may follow 12 bones.");
    }
    modelUploader.maxBones = count;
    return this;
  }

  /**
   * Gives models from now on a collider, also where none was compiled, so that they can be picked.
   */
  public GdxAssets pickable() {
    modelOptions = Map.of(Content.BOX_TREE, "true");
    return this;
  }

  /** Reloads assets as their files change, until this is disposed of. */
  public GdxAssets hotReload() {
    try {
      watch = content.hotReload();
    } catch (IOException e) {
      throw new GdxRuntimeException("Files cannot be watched.", e);
    }
    return this;
  }

  /** Lets Backlot's monitor attach. See {@link Assets#publish}. */
  public GdxAssets publish(String title) {
    assets.publish(title);
    return this;
  }

  /**
   * Returns the id of a texture. It is one object from its grey placeholder through every reload.
   */
  public AssetId<Texture> texture(String name) {
    return textures.file(file(name, TextureFile.EXTENSION));
  }

  /** Returns the id of a cube map, which stays one object as a texture does. */
  public AssetId<Cubemap> cubemap(String name) {
    return cubemaps.file(file(name, TextureFile.EXTENSION));
  }

  /**
   * Returns the id of a model, Y up and in metres. Each reload gives a new one: see {@link
   * #instance}.
   */
  public AssetId<Model> model(String name) {
    return models.file(file(name, ModelFile.EXTENSION), modelOptions);
  }

  private Path file(String name, String compiledExtension) {
    String ending = "." + compiledExtension;
    return content.file(compiler != null || name.endsWith(ending) ? name : name + ending);
  }

  /** Requests an asset, and returns at once. Close the handle to let it go. */
  public <T> Handle<T> load(AssetId<T> id) {
    return assets.load(id, "game");
  }

  /** Requests a model, and returns something to draw at once. */
  public LiveInstance instance(String name) {
    Handle<Model> handle = assets.load(model(name), "instance");
    // An instance listens for its own sake, so the loader takes a failure as heard.
    handle.onChange(
        changed ->
            changed
                .error()
                .filter(logged::add)
                .ifPresent(
                    error ->
                        Gdx.app.error("Backlot", name + " failed to load. " + error.getMessage())));
    return new LiveInstance(handle);
  }

  /** Begins the group of one of a manifest's assets, as {@link Content#group} does. */
  public LoadGroup.Builder group(String name) {
    LoadGroup.Builder group = assets.group(name);
    content.members(name).forEach(file -> group.add(idOf(file)));
    return group;
  }

  private AssetId<?> idOf(Path file) {
    AssetType<?> type = assets.typeFor(file).orElse(null);
    if (type == null) {
      return content.bytes(file);
    }
    if (type.equals(models)) {
      return models.file(file, modelOptions);
    }
    return type.equals(textures) && isCube(file) ? cubemaps.file(file) : type.file(file);
  }

  private static boolean isCube(Path file) {
    try {
      return TextureFile.readFacts(file).faces() > 1;
    } catch (IOException e) {
      // Its load will say why.
      return false;
    }
  }

  /** Uploads and frees for up to 4 ms, and returns whether nothing is loading. */
  public boolean update() {
    return update(BUDGET);
  }

  /** Like {@link #update()}, for another time. A loading screen can spare more. */
  public boolean update(Duration budget) {
    return !assets.pump(budget) && assets.pending() == 0;
  }

  /** Frees every asset. Handles and instances that are still open are named in the log. */
  @Override
  public void dispose() {
    try (ResourceCompiler workers = compiler;
        Assets loader = assets;
        Closeable watching = watch) {
      watch = null;
    } catch (IOException e) {
      throw new GdxRuntimeException(e);
    }
  }
}
