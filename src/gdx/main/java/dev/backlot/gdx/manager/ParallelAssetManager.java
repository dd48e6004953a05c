package dev.backlot.gdx.manager;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AssetLoader;
import com.badlogic.gdx.assets.loaders.FileHandleResolver;
import com.badlogic.gdx.assets.loaders.TextureLoader;
import com.badlogic.gdx.assets.loaders.resolvers.InternalFileHandleResolver;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.SerializationException;
import dev.backlot.ipc.watch.Managers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An {@code AssetManager} that decodes on several threads, can be watched from Backlot, and can
 * reload what is saved.
 *
 * <p>libGDX still keeps the queue and the counts, and finishes assets in its own order, so counts,
 * callbacks and errors are its own. This only does each loader's slow half early, on a copy of that
 * loader.
 */
public class ParallelAssetManager extends AssetManager {
  private static final long UPDATE_NANOS = 4_000_000;
  private static final long PAUSE_NANOS = 50_000;

  private final LoaderCopies copies = new LoaderCopies();
  private final ReadAhead ahead = new ReadAhead(this::readingAhead);
  private final AtomicInteger busy = new AtomicInteger();
  private final Map<String, AssetDescriptor<?>> loaded = new ConcurrentHashMap<>();
  private final Map<String, AssetDescriptor<?>> begun = new ConcurrentHashMap<>();

  /**
   * For each reloaded asset, what frees its earlier versions and the dependencies that its later
   * ones have added.
   */
  private final Map<String, List<Runnable>> retired = new HashMap<>();

  /** libGDX's maps of loaders cannot be read by two threads at once. */
  private final Object lookUps = new Object();

  private volatile int stepping;
  private @Nullable ChangedFiles changes;
  private Consumer<String> onReload = name -> {};

  public ParallelAssetManager() {
    this(new InternalFileHandleResolver());
  }

  public ParallelAssetManager(FileHandleResolver resolver) {
    this(resolver, true);
  }

  public ParallelAssetManager(FileHandleResolver resolver, boolean defaultLoaders) {
    super(resolver, defaultLoaders);
  }

  /**
   * Lets loaders of your own class run side by side, each asset on a new one. Without this they run
   * one at a time, and only their dependencies side by side.
   */
  public <L extends AssetLoader<?, ?>> ParallelAssetManager inParallel(
      Class<L> type, Supplier<L> maker) {
    copies.add(type, maker);
    return this;
  }

  /** Lets this user's Backlot attach its monitor, under a title. */
  public ParallelAssetManager publish(String title) {
    Managers.watch(this, title);
    return this;
  }

  /**
   * Has {@link #update} load again what is saved. A texture changes in place, and with it whatever
   * shows it. Any other asset is replaced: the listener gets its name, and should {@code get} it
   * again. The earlier one stays usable until the asset is unloaded.
   */
  public synchronized ParallelAssetManager hotReload(Consumer<String> listener) {
    try {
      changes = changes == null ? new ChangedFiles() : changes;
    } catch (IOException e) {
      throw new GdxRuntimeException("Files cannot be watched.", e);
    }
    onReload = listener;
    loaded.values().forEach(this::follow);
    return this;
  }

  private void follow(AssetDescriptor<?> asset) {
    if (changes != null && asset.file != null) {
      changes.follow(asset.fileName, asset.file);
    }
  }

  @Override
  public synchronized <T> void load(
      String name, Class<T> type, @Nullable AssetLoaderParameters<T> parameters) {
    int was = stepping;
    stepping = 0;
    try {
      super.load(name, type, parameters);
    } finally {
      stepping = was;
    }
    Managers.asked(this, name);
    ahead.queue(new AssetDescriptor<>(name, type, parameters));
  }

  @Override
  public <T> @Nullable AssetLoader<?, ?> getLoader(Class<T> type, @Nullable String name) {
    AssetLoader<?, ?> original = originalLoader(type, name);
    // The manager asks as it begins an asset: in update, or on its own thread for a dependency.
    boolean begins =
        Thread.holdsLock(this)
            && name != null
            && (stepping > 0 || Thread.currentThread().getName().equals("AssetManager"));
    return original == null || !begins
        ? original
        : new Bridge(
                original,
                type,
                asset -> {
                  begun.put(asset.fileName, asset);
                  return ahead
                      .take(asset)
                      .orElseGet(
                          () ->
                              new Reading(
                                  this,
                                  asset,
                                  copies.of(original).orElse(original),
                                  ahead::needed));
                },
                busy)
            .loader();
  }

  private @Nullable AssetLoader<?, ?> originalLoader(Class<?> type, @Nullable String name) {
    synchronized (lookUps) {
      return super.getLoader(type, name);
    }
  }

  private Optional<Reading> readingAhead(AssetDescriptor<?> asset) {
    return loaded.containsKey(asset.fileName)
        ? Optional.empty()
        : copies
            .of(originalLoader(asset.type, asset.fileName))
            .map(copy -> new Reading(this, asset, copy, ahead::needed));
  }

  @Override
  protected <T> void addAsset(String name, Class<T> type, T value) {
    super.addAsset(name, type, value);
    AssetDescriptor<?> asset =
        Objects.requireNonNullElseGet(begun.remove(name), () -> new AssetDescriptor<>(name, type));
    loaded.put(name, asset);
    follow(asset);
  }

  @Override
  public synchronized void unload(String name) {
    super.unload(name);
    if (!contains(name)) {
      loaded.remove(name);
      ahead.forget(name);
      Objects.requireNonNullElse(retired.remove(name), List.<Runnable>of()).forEach(Runnable::run);
    }
  }

  /** Finishes what is ready, for up to 4 ms, and returns whether nothing is left. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // Workers need the lock between steps.
  public boolean update() {
    long end = System.nanoTime() + UPDATE_NANOS;
    reloadWhatIsSaved();
    while (!step()) {
      if (busy.get() > 0 || System.nanoTime() - end > 0) {
        return false;
      }
      pause();
    }
    return true;
  }

  @Override
  public boolean update(int millis) {
    long end = System.nanoTime() + millis * 1_000_000L;
    reloadWhatIsSaved();
    while (!step()) {
      if (System.nanoTime() - end > 0) {
        return false;
      }
      pause();
    }
    return true;
  }

  @Override
  public void finishLoading() {
    while (!step()) {
      pause();
    }
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals") // It is libGDX's signature.
  public <T> T finishLoadingAsset(String name) {
    while (!isLoaded(name)) {
      step();
      pause();
    }
    return get(name);
  }

  /** libGDX spins while it waits, which would take a core from the workers. */
  @SuppressWarnings("ThreadPriorityCheck") // libGDX's own thread may have a moment's work.
  private void pause() {
    if (busy.get() > 0) {
      LockSupport.parkNanos(PAUSE_NANOS);
    } else {
      Thread.yield();
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // It is changed only under the lock.
  private synchronized boolean step() {
    Managers.updating();
    ahead.fill();
    stepping++;
    try {
      return super.update();
    } finally {
      stepping--;
      if (isFinished()) {
        ahead.tidy(false);
      }
    }
  }

  private synchronized void reloadWhatIsSaved() {
    for (String name; changes != null && isFinished() && (name = changes.next()) != null; ) {
      AssetDescriptor<?> asset = loaded.get(name);
      try {
        if (asset != null) {
          reload(asset, asset.type);
          onReload.accept(name);
        }
      } catch (GdxRuntimeException | SerializationException | IllegalArgumentException e) {
        Gdx.app.error("Backlot", name + " stays as it was. " + e.getMessage());
      }
    }
  }

  private <T> void reload(AssetDescriptor<?> asset, Class<T> type) {
    String name = asset.fileName;
    Object old = get(name);
    if (old instanceof Texture texture) {
      TextureData was = texture.getTextureData();
      TextureData data =
          TextureData.Factory.loadFromFile(
              asset.file,
              asset.params instanceof TextureLoader.TextureParameter asked ? asked.format : null,
              was.useMipMaps());
      data.prepare();
      texture.load(data);
      return;
    }
    List<AssetDescriptor<?>> needs = new ArrayList<>();
    List<Runnable> later = retired.computeIfAbsent(name, first -> new ArrayList<>());
    Reading again =
        new Reading(this, asset, Objects.requireNonNull(originalLoader(type, name)), needs::add);
    again.dependencies();
    for (AssetDescriptor<?> dependency : needs) {
      if (!isLoaded(dependency.fileName)) {
        load(dependency);
        finishLoading();
        later.add(
            () -> {
              if (isLoaded(dependency.fileName)) {
                unload(dependency.fileName);
              }
            });
      }
    }
    again.afterDependencies();
    int count = getReferenceCount(name);
    super.addAsset(name, type, type.cast(again.finish()));
    setReferenceCount(name, count);
    if (old instanceof Disposable earlier) {
      later.add(earlier::dispose);
    }
  }

  @Override
  public void dispose() {
    super.dispose();
    ahead.close();
    if (changes != null) {
      changes.close();
    }
  }
}
