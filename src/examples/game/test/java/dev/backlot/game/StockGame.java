package dev.backlot.game;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.SynchronousAssetLoader;
import com.badlogic.gdx.assets.loaders.resolvers.AbsoluteFileHandleResolver;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.Array;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.LockSupport;

/**
 * A game that knows nothing of Backlot. It loads, says so, and then does a command a line. With an
 * argument, it loads 10,000 more.
 */
public final class StockGame {
  private StockGame() {}

  /** Loads a name as its own text. One that ends in "+x" needs x. */
  static final class Names extends SynchronousAssetLoader<String, AssetLoaderParameters<String>> {
    Names() {
      super(
          new AbsoluteFileHandleResolver() {
            @Override
            public FileHandle resolve(String name) {
              return new FileHandle(name);
            }
          });
    }

    @Override
    public String load(
        AssetManager manager,
        String name,
        FileHandle file,
        AssetLoaderParameters<String> parameters) {
      return name;
    }

    @Override
    @SuppressWarnings("rawtypes") // As libGDX declares it
    public Array<AssetDescriptor> getDependencies(
        String name, FileHandle file, AssetLoaderParameters<String> parameters) {
      Array<AssetDescriptor> needs = new Array<>();
      if (name.contains("+")) {
        needs.add(new AssetDescriptor<>(name.substring(name.indexOf('+') + 1), String.class));
      }
      return needs;
    }
  }

  private static AssetManager manager(AssetManager made) {
    made.setLoader(String.class, new Names());
    return made;
  }

  public static void main(String[] arguments) throws IOException {
    AssetManager first = manager(new AssetManager());
    AssetManager second = manager(new AssetManager() {});
    first.load("house+wall", String.class);
    first.load("wall", String.class);
    second.load("menu", String.class);
    for (int i = 0; arguments.length > 0 && i < 10_000; i++) {
      first.load("asset" + i, String.class);
      first.finishLoading();
    }
    first.finishLoading();
    second.finishLoading();
    System.out.println("loaded");
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long nanos = 0;
    int frames = 0;
    for (int command = 0;
        command != 'q' && command >= 0;
        command = System.in.available() > 0 ? System.in.read() : 0) {
      long start = clock.getCurrentThreadCpuTime();
      first.update();
      nanos += clock.getCurrentThreadCpuTime() - start;
      frames++;
      if (command == 'u') {
        first.unload("house+wall");
      } else if (command == 't') {
        System.out.println(nanos / 1e6 / frames);
        nanos = 0;
        frames = 0;
      } else if (command == 'b') {
        System.out.println(nanosOfAnUpdate(first));
      }
      LockSupport.parkNanos(16_000_000);
    }
  }

  private static double nanosOfAnUpdate(AssetManager manager) {
    double best = Double.MAX_VALUE;
    for (int run = 0; run < 30; run++) {
      long start = System.nanoTime();
      for (int i = 0; i < 1_000_000; i++) {
        manager.update();
      }
      best = Math.min(best, (System.nanoTime() - start) / 1e6);
    }
    return best;
  }
}
