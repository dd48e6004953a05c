package dev.backlot.cli;

import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.UserFolders;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.workspace.stored.Settings;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code backlot cache}. */
@Command(description = "Shows or empties the cache.", synopsisSubcommandLabel = "COMMAND")
final class CacheCommand {
  private final Terminal terminal;

  CacheCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Command(description = "Prints the cache's place and size.")
  int info(
      @Option(names = "--remote-cache", paramLabel = "URL", description = "Names the shared cache.")
          @Nullable String remoteCache) {
    try (HostCompiler compiler = HostCompiler.of(ResourceCompiler.builder())) {
      Cache cache = compiler.cache();
      Settings settings = Settings.readOnly(UserFolders.config(), terminal::message);
      settings.moveLimitTo(cache);
      Cache.Usage usage = cache.usage();
      terminal.result("Place     " + cache.folder());
      terminal.result("Size      " + megabytes(usage.bytes()) + " (" + usage.bytes() + " bytes)");
      terminal.result("Limit     " + megabytes(cache.limit()));
      terminal.result("Compiled  " + usage.entries());
      Cache.Traffic traffic = cache.earlierTraffic();
      String server =
          Settings.withoutCredentials(
              Objects.requireNonNullElseGet(remoteCache, settings::sharedCache));
      if (!server.isEmpty()) {
        terminal.result("Server    " + server);
      }
      if (!server.isEmpty() || traffic.hits() + traffic.misses() > 0) {
        terminal.result("Shared    " + describe(traffic));
      }
    }
    return Cli.ALL_WELL;
  }

  @Command(description = "Empties the cache.")
  int clear() {
    try (HostCompiler compiler = HostCompiler.of(ResourceCompiler.builder())) {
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

  static String describe(Cache.Traffic traffic) {
    return traffic.hits()
        + " hits, "
        + traffic.misses()
        + " misses, "
        + traffic.uploads()
        + " uploaded";
  }

  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%,.1f MB", bytes / 1e6);
  }
}
