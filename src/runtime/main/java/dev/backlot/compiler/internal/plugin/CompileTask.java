package dev.backlot.compiler.internal.plugin;

import dev.backlot.base.Digest;
import dev.backlot.compiler.InstalledPlugin;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.internal.worker.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A source, and how to compile it.
 *
 * @param source absolute
 * @param arguments a value for each argument of the plug-in, and no others
 */
public record CompileTask(Path source, InstalledPlugin plugin, Map<String, String> arguments) {

  /** Returns what, beside its inputs, decides the output. */
  public List<String> recipe(Limits limits) {
    return Wire.withArguments(
        List.of(plugin.name(), plugin.identity(), limits.onInput()), arguments);
  }

  /** Returns the task's name in the cache. */
  public String key() {
    return Digest.of(Wire.withArguments(List.of(Wire.field(source), plugin.name()), arguments));
  }
}
