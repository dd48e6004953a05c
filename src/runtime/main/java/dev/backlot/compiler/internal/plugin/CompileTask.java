package dev.backlot.compiler.internal.plugin;

import dev.backlot.compiler.CompileException;
import java.nio.file.Path;
import java.util.Map;

/**
 * A source, and how to compile it.
 *
 * @param source absolute
 * @param arguments a value for each argument of the plug-in, and no others
 * @param confined whether files beyond the source's reach count as absent
 */
public record CompileTask(
    Path source, PluginSpec plugin, Map<String, String> arguments, boolean confined) {
  /** Completes the arguments, and drops those that the plug-in does not know. */
  public static CompileTask of(Path source, PluginSpec plugin, Map<String, String> arguments)
      throws CompileException {
    return new CompileTask(source, plugin, plugin.complete(arguments), false);
  }

  public CompileTask withinReach() {
    return new CompileTask(source, plugin, arguments, true);
  }
}
