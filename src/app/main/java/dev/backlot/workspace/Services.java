package dev.backlot.workspace;

import dev.backlot.base.Threads;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.render.Renderer;
import dev.backlot.workspace.monitor.MemoryBudget;
import dev.backlot.workspace.stored.SavedGroups;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a workspace that read the disk as they start. They are made on any thread, before
 * the main thread has a window to keep alive.
 */
public final class Services implements AutoCloseable {
  private static final long SAVE_SECONDS = 5;

  final ResourceCompiler compiler;
  final Renderer renderer = Renderer.onDemand();
  final Settings settings;
  final SavedGroups savedGroups;
  final long machineBytes = MemoryBudget.machineBytes();
  final ExecutorService saver = Threads.pool("backlot-save", 1);
  private final Queue<String> unheard = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Consumer<String> listener;

  public Services(Path cacheFolder, Path configFolder) {
    settings = new Settings(configFolder, saver, this::notice);
    savedGroups = new SavedGroups(configFolder, saver, this::notice);
    compiler =
        ResourceCompiler.builder().cacheFolder(cacheFolder).configFolder(configFolder).build();
    compiler.onNotice(this::notice);
    settings.applyTo(compiler);
  }

  /** Tells the user of something that belongs to no asset. May be called on any thread. */
  void notice(String message) {
    unheard.add(message);
    deliver();
  }

  void onNotice(Consumer<String> hear) {
    listener = hear;
    deliver();
  }

  private void deliver() {
    Consumer<String> hear = listener;
    for (String message; hear != null && (message = unheard.poll()) != null; ) {
      hear.accept(message);
    }
  }

  /** Ends the workers and the render thread, and waits for settings that are being saved. */
  @Override
  public void close() {
    saver.shutdown();
    compiler.close();
    renderer.close();
    try {
      saver.awaitTermination(SAVE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
