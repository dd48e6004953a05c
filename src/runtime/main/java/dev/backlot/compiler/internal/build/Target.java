package dev.backlot.compiler.internal.build;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.compiler.Plugin;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.format.TextureFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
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
 * @param asked the arguments that a model asks for it, where they change the output
 */
public record Target(
    Path source,
    Path root,
    Path home,
    @Nullable PluginSpec plugin,
    Map<String, String> arguments,
    boolean listed,
    Map<String, String> asked) {
  public Target(
      Path source,
      Path root,
      Path home,
      @Nullable PluginSpec plugin,
      Map<String, String> arguments,
      boolean listed) {
    this(source, root, home, plugin, arguments, listed, Map.of());
  }

  /** Returns the main output's path below the output folder. */
  public Path output() {
    String name =
        Disk.name(source)
            + tag()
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

  /**
   * Returns this target as a model wants it. That is an output of its own if it differs, so that no
   * output depends on what other models ask.
   */
  public Target askedFor(Map<String, String> wanted) {
    Map<String, String> own = new TreeMap<>();
    for (Plugin.Argument argument :
        plugin == null ? List.<Plugin.Argument>of() : plugin.arguments()) {
      String value = wanted.getOrDefault(argument.name(), argument.defaultValue());
      if (!arguments.containsKey(argument.name()) && !value.equals(argument.defaultValue())) {
        own.put(argument.name(), value);
      }
    }
    return new Target(source, root, home, plugin, arguments, listed, own);
  }

  /** Returns what tells its output from the source's usual one, such as ".linear.normal-map". */
  private String tag() {
    String words =
        asked.entrySet().stream()
            .map(
                argument ->
                    "."
                        + switch (argument.getValue()) {
                          case "true" -> argument.getKey();
                          case "false" -> "no-" + argument.getKey();
                          default -> argument.getValue();
                        })
            .collect(Collectors.joining());
    return words.matches("[a-z.-]{0,60}")
        ? words
        : "." + Digest.of(List.of(new TreeMap<>(asked).toString())).substring(0, 8);
  }
}
