package dev.backlot.workspace;

import dev.backlot.base.Notices;
import dev.backlot.base.Threads;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.render.Renderer;
import dev.backlot.workspace.loading.FirstLook;
import dev.backlot.workspace.monitor.MemoryBudget;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * The parts of a workspace that read the disk as they start. They are made on any thread, before
 * the main thread has a window to keep alive.
 */
public final class Services implements AutoCloseable {
  private static final long SAVE_SECONDS = 5;

  final Path configFolder;
  final HostCompiler compiler;
  final Renderer renderer = Renderer.onDemand();
  final Settings settings;
  final long machineBytes = MemoryBudget.machineBytes();
  final ExecutorService saver = Threads.pool("backlot-save", 1);

  /** What the user should know that belongs to no asset. */
  final Notices notices = new Notices();

  public final FirstLook firstLook;

  public Services(Path cacheFolder, Path configFolder) {
    this.configFolder = configFolder;
    settings = new Settings(configFolder, saver, notices::add);
    compiler =
        HostCompiler.of(
            ResourceCompiler.builder().cacheFolder(cacheFolder).configFolder(configFolder));
    firstLook = new FirstLook(compiler, renderer);
    compiler.onNotice(notices::add);
    compiler.setSearchFolders(settings.paths(Setting.SEARCH_FOLDERS));
    settings.applyTo(compiler);
    settings.moveLimitTo(compiler.cache());
    applySharedCache();
  }

  void applySharedCache() {
    try {
      compiler.setSharedCache(settings.sharedCache(), settings.get(Setting.SHARED_CACHE_READ_ONLY));
    } catch (IllegalArgumentException e) {
      notices.add("" + e.getMessage());
    }
  }

  /** Ends the workers and the render thread, and waits for settings that are being saved. */
  @Override
  public void close() {
    saver.shutdown();
    // Nobody waits for uploads after closing a window.
    compiler.setSharedCache("", true);
    compiler.close();
    renderer.close();
    try {
      saver.awaitTermination(SAVE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
