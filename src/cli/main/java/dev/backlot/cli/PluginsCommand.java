package dev.backlot.cli;

import dev.backlot.compiler.InstalledPlugin;
import dev.backlot.compiler.Plugin;
import dev.backlot.compiler.host.HostCompiler;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code backlot plugins}. */
@Command(description = "Lists the plug-ins, with their extensions and arguments.")
final class PluginsCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin CompilerOptions options = new CompilerOptions();

  PluginsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (HostCompiler compiler = options.openWithoutCache(terminal)) {
      compiler.plugins().forEach(this::print);
    }
    return Cli.ALL_WELL;
  }

  private void print(InstalledPlugin plugin) {
    String origin = plugin.jar().map(Path::toString).orElse("built in");
    terminal.result(plugin.name() + " (version " + plugin.version() + ", " + origin + ")");
    boolean asItIs = plugin.outputExtension().isEmpty();
    terminal.result(
        "  takes   "
            + (asItIs && plugin.extensions().isEmpty()
                ? "any file for which it is chosen"
                : String.join(" ", plugin.extensions())));
    terminal.result("  writes  " + (asItIs ? "a file of the same name" : plugin.outputExtension()));
    for (Plugin.Argument argument : plugin.arguments()) {
      terminal.result(
          "  --arg %s=%s (default: \"%s\")"
              .formatted(argument.name(), argument.pattern(), argument.defaultValue()));
      terminal.result("          " + argument.description());
    }
  }
}
