package dev.backlot.bench;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AsynchronousAssetLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.Array;

/** libGDX's {@code AssetManager}, with a loader that does nothing. */
final class GdxPeer {
  private GdxPeer() {}

  /** Returns the milliseconds from the first request until every asset has loaded. */
  static double load(int count) throws Exception {
    AssetManager manager = new AssetManager(FileHandle::new, false);
    manager.setLoader(String.class, new IdleLoader());
    double millis =
        Timing.millis(
            () -> {
              for (int i = 0; i < count; i++) {
                manager.load("assets/" + i + ".thing", String.class);
              }
              manager.finishLoading();
            });
    if (manager.getLoadedAssets() != count) {
      throw new IllegalStateException("libGDX loaded " + manager.getLoadedAssets() + " assets.");
    }
    // Its dispose unloads the assets one by one, which takes longer than loading them did. Its one
    // thread is a daemon, and is idle from here on.
    return millis;
  }

  private static final class IdleLoader
      extends AsynchronousAssetLoader<String, AssetLoaderParameters<String>> {
    IdleLoader() {
      super(FileHandle::new);
    }

    @Override
    public void loadAsync(
        AssetManager manager, String name, FileHandle file, AssetLoaderParameters<String> unused) {}

    @Override
    public String loadSync(
        AssetManager manager, String name, FileHandle file, AssetLoaderParameters<String> unused) {
      return name;
    }

    @Override
    @SuppressWarnings("rawtypes") // libGDX declares it so.
    public Array<AssetDescriptor> getDependencies(
        String name, FileHandle file, AssetLoaderParameters<String> unused) {
      return null;
    }
  }
}
