package dev.backlot.gdx.manager;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AssetLoader;
import com.badlogic.gdx.assets.loaders.AsynchronousAssetLoader;
import com.badlogic.gdx.assets.loaders.SynchronousAssetLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.Array;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for any loader while the manager loads one asset, and hands it what has been read
 * ahead. It is of the loader's own kind, so errors take the same way.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // libGDX's loaders are of raw types throughout.
final class Bridge {
  private final AssetLoader<?, ?> original;
  private final Class<?> type;
  private final Function<AssetDescriptor<?>, Reading> readings;
  private final AtomicInteger busy;
  private volatile @Nullable Reading reading;

  /**
   * @param busy counts the halves that the manager is waiting for
   */
  Bridge(
      AssetLoader<?, ?> original,
      Class<?> type,
      Function<AssetDescriptor<?>, Reading> readings,
      AtomicInteger busy) {
    this.original = original;
    this.type = type;
    this.readings = readings;
    this.busy = busy;
  }

  private @Nullable Array<AssetDescriptor> begin(
      String name, FileHandle file, @Nullable AssetLoaderParameters parameters) {
    AssetDescriptor<?> asset = new AssetDescriptor(name, type, parameters);
    asset.file = file;
    Reading own = readings.apply(asset);
    reading = own;
    int waits = own.firstHalf.isDone() ? 0 : 1;
    busy.addAndGet(waits);
    try {
      return own.dependencies();
    } finally {
      busy.addAndGet(-waits);
    }
  }

  AssetLoader<?, ?> loader() {
    return original instanceof SynchronousAssetLoader ? new AtOnce() : new InHalves();
  }

  private final class AtOnce extends SynchronousAssetLoader<Object, AssetLoaderParameters<Object>> {
    AtOnce() {
      super(original::resolve);
    }

    @Override
    public @Nullable Array<AssetDescriptor> getDependencies(
        String name, FileHandle file, AssetLoaderParameters<Object> parameters) {
      return begin(name, file, parameters);
    }

    @Override
    public Object load(
        AssetManager manager,
        String name,
        FileHandle file,
        AssetLoaderParameters<Object> parameters) {
      return Objects.requireNonNull(reading).finish();
    }
  }

  private final class InHalves
      extends AsynchronousAssetLoader<Object, AssetLoaderParameters<Object>> {
    InHalves() {
      super(original::resolve);
    }

    @Override
    public @Nullable Array<AssetDescriptor> getDependencies(
        String name, FileHandle file, AssetLoaderParameters<Object> parameters) {
      return begin(name, file, parameters);
    }

    @Override
    public void loadAsync(
        AssetManager manager,
        String name,
        FileHandle file,
        AssetLoaderParameters<Object> parameters) {
      Objects.requireNonNull(reading).afterDependencies();
    }

    @Override
    public void unloadAsync(
        AssetManager manager,
        String name,
        FileHandle file,
        AssetLoaderParameters<Object> parameters) {
      Optional.ofNullable(reading).ifPresent(Reading::cancel);
    }

    @Override
    public Object loadSync(
        AssetManager manager,
        String name,
        FileHandle file,
        AssetLoaderParameters<Object> parameters) {
      return Objects.requireNonNull(reading).finish();
    }
  }
}
