package dev.backlot.cli;

import dev.backlot.compiler.Cache;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.UserFolders;
import dev.backlot.workspace.stored.Settings;
import java.util.Locale;
import picocli.CommandLine.Command;

/** {@code backlot cache}. */
@Command(description = "Shows or empties the cache.", synopsisSubcommandLabel = "COMMAND")
final class CacheCommand {
  private final Terminal terminal;

  CacheCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Command(description = "Prints the cache's place and size.")
  int info() {
    try (ResourceCompiler compiler = ResourceCompiler.builder().build()) {
      Cache cache = compiler.cache();
      Settings.readOnly(UserFolders.config(), terminal::message).moveLimitTo(cache);
      Cache.Usage usage = cache.usage();
      terminal.result("Place     " + cache.folder());
      terminal.result("Size      " + megabytes(usage.bytes()) + " (" + usage.bytes() + " bytes)");
      terminal.result("Limit     " + megabytes(cache.limit()));
      terminal.result("Compiled  " + usage.entries());
    }
    return Cli.ALL_WELL;
  }

  @Command(description = "Empties the cache.")
  int clear() {
    try (ResourceCompiler compiler = ResourceCompiler.builder().build()) {
      Cache cache = compiler.cache();
      long before = cache.usage().bytes();
      boolean emptied = cache.clear();
      terminal.result("Freed " + megabytes(Math.max(0, before - cache.usage().bytes())) + ".");
      if (!emptied) {
        terminal.message("Some files in " + cache.folder() + " could not be deleted.");
      }
      return emptied ? Cli.ALL_WELL : Cli.SOME_FAILED;
    }
  }

  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%,.1f MB", bytes / 1e6);
  }
}
