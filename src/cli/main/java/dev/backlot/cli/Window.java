package dev.backlot.cli;

import dev.backlot.ipc.RunningGame;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Backlot's window, as the command line sees it. */
@FunctionalInterface
public interface Window {
  /**
   * Shows the window until it closes, and returns the exit status.
   *
   * @param path a folder to open, or a file to select in its folder
   * @param screenshot where to save a picture of the loaded window, which then closes
   * @param game to attach the monitor to
   */
  int open(@Nullable Path path, @Nullable Path screenshot, @Nullable RunningGame game);
}
