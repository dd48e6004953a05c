package dev.backlot.gdx.manager;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AssetLoader;
import com.badlogic.gdx.assets.loaders.AsynchronousAssetLoader;
import com.badlogic.gdx.assets.loaders.SynchronousAssetLoader;
import com.badlogic.gdx.assets.loaders.TextureLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One asset on its way through one loader. Its first half finds the dependencies and, if there are
 * none, does the slow part; any thread may run that, once.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // libGDX's loaders are of raw types throughout.
final class Reading {
  final AssetDescriptor<?> asset;
  final FutureTask<@Nullable Array<AssetDescriptor>> firstHalf;

  private final AssetManager manager;
  private final AssetLoader loader;
  private volatile @Nullable FileHandle file;

  /** Passes on each dependency as soon as it is known. */
  Reading(
      AssetManager manager,
      AssetDescriptor<?> asset,
      AssetLoader<?, ?> own,
      Consumer<AssetDescriptor<?>> onDependency) {
    this.manager = manager;
    this.asset = asset;
    loader = own;
    firstHalf =
        new FutureTask<>(
            () -> {
              Array<AssetDescriptor> dependencies =
                  loader.getDependencies(asset.fileName, file(), asset.params);
              if (dependencies == null) {
                secondHalf();
              }
              for (int i = 0; dependencies != null && i < dependencies.size; i++) {
                onDependency.accept(dependencies.get(i));
              }
              return dependencies;
            });
  }

  private FileHandle file() {
    FileHandle known = file;
    if (known == null) {
      known = asset.file != null ? asset.file : loader.resolve(asset.fileName);
      file = known;
    }
    return known;
  }

  /** Waits for the first half, or does it, and throws what that threw. */
  @Nullable Array<AssetDescriptor> dependencies() {
    firstHalf.run();
    try {
      return firstHalf.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error fatal) {
        throw fatal;
      }
      throw e.getCause() instanceof RuntimeException fault
          ? fault
          : new GdxRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new GdxRuntimeException(e);
    }
  }

  private void secondHalf() {
    if (loader instanceof AsynchronousAssetLoader halves) {
      halves.loadAsync(manager, asset.fileName, file(), asset.params);
    }
  }

  /** Does the slow part of an asset that had to wait for its dependencies. */
  void afterDependencies() {
    if (dependencies() != null) {
      secondHalf();
    }
  }

  /** On the game's thread. */
  Object finish() {
    return loader instanceof AsynchronousAssetLoader halves
        ? halves.loadSync(manager, asset.fileName, file(), asset.params)
        : ((SynchronousAssetLoader) loader).load(manager, asset.fileName, file(), asset.params);
  }

  void cancel() {
    if (loader instanceof AsynchronousAssetLoader halves) {
      halves.unloadAsync(manager, asset.fileName, file(), asset.params);
    }
  }

  /**
   * Frees what a first half that is done has made. libGDX's loaders give that up only by finishing.
   */
  void discard() {
    try {
      boolean fillsAnother =
          asset.params instanceof TextureLoader.TextureParameter texture && texture.texture != null;
      if (!fillsAnother
          && loader instanceof AsynchronousAssetLoader
          && dependencies() == null
          && finish() instanceof Disposable made) {
        made.dispose();
      }
    } catch (RuntimeException e) {
      // Nobody wants it, nor its error.
    }
  }
}
