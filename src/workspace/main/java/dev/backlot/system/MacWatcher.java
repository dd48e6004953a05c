package dev.backlot.system;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.backlot.base.Watcher;
import io.methvin.watcher.hashing.FileHasher;
import io.methvin.watchservice.MacOSXListeningWatchService;
import io.methvin.watchservice.WatchablePath;
import java.nio.file.WatchEvent;
import org.jspecify.annotations.Nullable;

/**
 * Watches trees through FSEvents. Java's own service on macOS lists each folder every few seconds.
 */
public final class MacWatcher {
  private static final double LATENCY_SECONDS = 0.05;

  private MacWatcher() {}

  /** Registering a tree lists it once, so this is for a root that is scanned anyway. */
  public static Watcher open() {
    MacOSXListeningWatchService service =
        new MacOSXListeningWatchService(
            new MacOSXListeningWatchService.Config() {
              @Override
              public double latency() {
                return LATENCY_SECONDS;
              }

              /** With none it reads no file, and asks the system which file has changed. */
              @Override
              public @Nullable FileHasher fileHasher() {
                return null;
              }
            });
    return Watcher.ofTrees(
        service,
        folder ->
            new WatchablePath(folder)
                .register(
                    service,
                    new WatchEvent.Kind<?>[] {ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY},
                    new WatchEvent.Modifier[0]));
  }
}
