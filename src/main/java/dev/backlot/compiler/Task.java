package dev.backlot.compiler;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A source, and how to compile it.
 *
 * @param source absolute
 * @param arguments a value for each argument of the plug-in, and no others
 */
record Task(Path source, InstalledPlugin plugin, Map<String, String> arguments) {

  /** Returns what tells this task from any other that might give another output. */
  String key(Limits limits) {
    String bounds =
        limits.sourceBytes()
            + " "
            + limits.textureSide()
            + " "
            + limits.bufferBytes()
            + " "
            + limits.triangles()
            + " "
            + limits.nodeDepth();
    return Digest.of(
        Wire.withArguments(List.of(source.toUri().toString(), plugin.name(), bounds), arguments));
  }
}
