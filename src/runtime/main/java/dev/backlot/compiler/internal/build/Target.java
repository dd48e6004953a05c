package dev.backlot.compiler.internal.build;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.format.TextureFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source that a build is to compile.
 *
 * @param source absolute
 * @param root the folder whose layout the outputs follow
 * @param home where that folder stands in the output folder; relative, and often empty
 * @param plugin null if none takes the source
 * @param arguments the user's; they also reach the assets that the source links or embeds
 * @param listed false if only a model names it
 */
public record Target(
    Path source,
    Path root,
    Path home,
    @Nullable PluginSpec plugin,
    Map<String, String> arguments,
    boolean listed) {

  /** Returns the main output's path below the output folder. */
  public Path output() {
    String name =
        Disk.name(source)
            + (plugin == null || plugin.outputExtension().isEmpty()
                ? ""
                : "." + plugin.outputExtension());
    Path folder = Disk.parent(source);
    if (folder.startsWith(root) && (listed || !Disk.isHidden(root.relativize(folder)))) {
      return home.resolve(root.relativize(folder)).resolve(name);
    }
    String tag = Digest.of(List.of(Disk.portable(root, folder))).substring(0, 8);
    return home.resolve("external").resolve(tag).resolve(name);
  }

  public boolean isTexture() {
    return plugin != null && plugin.outputExtension().equals(TextureFile.EXTENSION);
  }

  /** Returns the target for a file that this one links and that nobody has listed. */
  public Target linked(Path file, @Nullable PluginSpec itsPlugin) {
    return new Target(file, root, home, itsPlugin, arguments, false);
  }

  /** Returns this target with its output where an earlier one of the same source has it. */
  Target placedAs(Target earlier) {
    return new Target(source, earlier.root, earlier.home, plugin, arguments, listed);
  }

  /** Returns the arguments in force: the user's word goes before what a model asks for. */
  Map<String, String> argumentsOver(Map<String, String> asked) {
    Map<String, String> all = new HashMap<>(asked);
    all.putAll(arguments);
    return all;
  }
}
