package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Cubemap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.LoadGroup;
import dev.backlot.base.Disk;
import dev.backlot.compiler.Progress;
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
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads models and textures of every format that Backlot reads. Make it in {@code create}, call
 * {@link #update} in each {@code render} while no batch has begun, and dispose of it last.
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
  private @Nullable Closeable build;
  private @Nullable Closeable watch;

  /**
   * Takes over a loader with settings of the game's own, and a compiler if sources are to load.
   *
   * @param folder of sources, on the disk; of compiled files, on the class path or else on the disk
   */
  public GdxAssets(String folder, Assets assets, @Nullable ResourceCompiler compiler) {
    if (Gdx.gl == null) {
      throw new GdxRuntimeException(
          "There is no OpenGL yet. Make GdxAssets in create(), and not in a field or a constructor.");
    }
    this.assets = assets;
    this.compiler = compiler;
    content = compiler == null ? Content.register(assets) : Content.register(assets, compiler);
    cubemaps =
        content.registerTextures("cube map", new TextureUploader<>(6, id -> new LiveCubemap()));
    textures =
        content.registerTextures(
            "2D texture",
            new TextureUploader<Texture>(
                1,
                id ->
                    new LiveTexture(
                        () ->
                            id.options().isEmpty()
                                ? ImageSize.of(id.file().orElseThrow(), compiler)
                                : ImageSize.UNKNOWN)));
    models =
        content.registerModels(
            "g3d model",
            textures,
            slot -> modelUploader.settings.materials().maps().contains(slot),
            modelUploader);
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
   * @param folder or a manifest, whose assets then have the names and the arguments that they will
   *     ship with. This waits for what has changed to compile.
   * @param installation an unpacked Backlot of this version
   */
  public static GdxAssets sources(String folder, Path installation) {
    if (folder.toLowerCase(Locale.ROOT).endsWith(".json")) {
      try {
        ManifestBuild built = new ManifestBuild(Path.of(folder), installation);
        GdxAssets assets = compiled(built.folder.toString());
        assets.build = built;
        return assets;
      } catch (IOException e) {
        throw new GdxRuntimeException(folder + " cannot be compiled. " + e.getMessage(), e);
      }
    }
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

  /** Has models keep their vertices and indices readable, which doubles their memory. */
  public GdxAssets keepVertices() {
    return with(
        was -> new ModelUploader.Settings(was.materials(), was.maxBones(), true, was.pickable()));
  }

  /** Splits skins for shaders that take so many bones: 12, as libGDX's do, or more. */
  public GdxAssets maxBones(int count) {
    if (count < MeshSplitter.LEAST_BONES) {
      throw new IllegalArgumentException("One triangle may follow 12 bones.");
    }
    return with(
        was ->
            new ModelUploader.Settings(
                was.materials(), count, was.keepsVertices(), was.pickable()));
  }

  /** Gives models a collider, also where none was compiled, so that they can be picked. */
  public GdxAssets pickable() {
    return with(
        was ->
            new ModelUploader.Settings(was.materials(), was.maxBones(), was.keepsVertices(), true));
  }

  /** Has models' materials made for another shader than libGDX's own. */
  public GdxAssets materials(Materials maker) {
    return with(
        was ->
            new ModelUploader.Settings(maker, was.maxBones(), was.keepsVertices(), was.pickable()));
  }

  /**
   * A setting holds for every model, so a model stays one asset. One that was asked for earlier is
   * brought up to date.
   */
  private GdxAssets with(UnaryOperator<ModelUploader.Settings> change) {
    ModelUploader.Settings was = modelUploader.settings;
    modelUploader.settings = change.apply(was);
    if (!was.equals(modelUploader.settings)) {
      assets.snapshot().stream()
          .map(AssetStatus::id)
          .filter(id -> id.type().equals(models))
          .forEach(assets::reload);
    }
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

  /**
   * Tells whether a texture's data is only the grey that stands for it while it loads, or if it has
   * failed.
   */
  public static boolean isPlaceholder(TextureData data) {
    return GlImage.NONE.equals(data);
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
    return models.file(file(name, ModelFile.EXTENSION));
  }

  private Path file(String name, String compiledExtension) {
    String ending = "." + compiledExtension;
    return content.file(compiler != null || name.endsWith(ending) ? name : name + ending);
  }

  /** Requests an asset, and returns at once. Close the handle to let it go. */
  public <T> Handle<T> load(AssetId<T> id) {
    return load(id, caller());
  }

  /**
   * Like the other, with the holder's name that the monitor and a leak's report give, in place of
   * the calling line.
   */
  public <T> Handle<T> load(AssetId<T> id, String holder) {
    return assets.load(id, holder);
  }

  private static String caller() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .filter(frame -> !frame.getClassName().equals(GdxAssets.class.getName()))
                    .findFirst())
        .map(
            frame ->
                Objects.requireNonNullElse(frame.getFileName(), frame.getClassName())
                    + ":"
                    + frame.getLineNumber())
        .orElse("game");
  }

  /** Requests a model, and returns something to draw at once. */
  public LiveInstance instance(String name) {
    return instance(name, caller());
  }

  /** Like the other, with a name for its holder. */
  public LiveInstance instance(String name, String holder) {
    Handle<Model> handle = assets.load(model(name), holder);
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

    return type.equals(textures) && isCube(file) ? cubemaps.file(file) : type.file(file);
  }

  private boolean isCube(Path file) {
    try {
      // Only these sources can be cube maps, and they compile quickly.
      boolean source = compiler != null && Disk.extension(file).matches("dds|ktx2?");
      return TextureFile.readFacts(
                  compiler != null && source
                      ? compiler.compile(file, Map.of(), Progress.NONE).output()
                      : file)
              .faces()
          > 1;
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
    try (Closeable building = build;
        ResourceCompiler workers = compiler;
        Assets loader = assets;
        Closeable watching = watch) {
      watch = null;
    } catch (IOException e) {
      throw new GdxRuntimeException(e);
    }
  }
}
