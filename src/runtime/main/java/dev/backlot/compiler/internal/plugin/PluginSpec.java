package dev.backlot.compiler.internal.plugin;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Plugin;
import dev.backlot.compiler.internal.worker.WorkerClassPath;
import dev.backlot.format.ModelFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a plug-in says of itself, and where its code is.
 *
 * @param extensions sorted
 * @param jar null unless it came from a plug-in folder
 * @param code the jar or the folder that holds its class, if that can be told
 * @param identity its version and the content of its jar
 */
public record PluginSpec(
    String name,
    int version,
    List<String> extensions,
    String outputExtension,
    List<Plugin.Argument> arguments,
    @Nullable Path jar,
    @Nullable Path code,
    String className,
    String identity) {
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]*");

  /**
   * @param contents gives a digest of a jar
   * @throws IllegalArgumentException if the plug-in describes itself wrongly
   */
  static PluginSpec of(Plugin plugin, @Nullable Path jar, Function<Path, String> contents) {
    List<Plugin.Argument> arguments = List.copyOf(plugin.arguments());
    for (Plugin.Argument argument : arguments) {
      if (!argument.defaultValue().matches(argument.pattern())) {
        throw new IllegalArgumentException(
            "the default of its argument " + argument.name() + " does not match its pattern");
      }
    }
    Path code = jar == null ? WorkerClassPath.location(plugin.getClass()).orElse(null) : jar;
    return new PluginSpec(
        word("name", plugin.name()),
        plugin.version(),
        plugin.extensions().stream()
            .map(extension -> word("extension", extension).toLowerCase(Locale.ROOT))
            .sorted()
            .toList(),
        plugin.outputExtension().isEmpty()
            ? ""
            : word("output extension", plugin.outputExtension()),
        arguments,
        jar,
        code,
        plugin.getClass().getName(),
        // Changed code counts as a new version, also when its author forgot to raise the number.
        plugin.version() + " " + (code == null ? "" : contents.apply(code)));
  }

  private static String word(String what, String value) {
    if (!WORD.matcher(value).matches()) {
      throw new IllegalArgumentException("its " + what + " \"" + value + "\" is not one word");
    }
    return value;
  }

  public boolean writesModels() {
    return outputExtension.equals(ModelFile.EXTENSION);
  }

  public boolean takes(Path file) {
    return takesAnything() || extensions.contains(Disk.extension(file));
  }

  /** Such a plug-in is never chosen by a file's name. */
  boolean takesAnything() {
    return extensions.isEmpty() && outputExtension.isEmpty();
  }

  boolean knows(String argumentName) {
    return arguments.stream().anyMatch(argument -> argument.name().equals(argumentName));
  }

  /** Returns a value for each of its arguments, and drops the arguments that it does not know. */
  public SortedMap<String, String> complete(Map<String, String> given) throws CompileException {
    SortedMap<String, String> values = new TreeMap<>();
    for (Plugin.Argument argument : arguments) {
      String value = given.get(argument.name());
      if (value != null && !value.matches(argument.pattern())) {
        throw new CompileException(
            CompileException.Reason.UNSUPPORTED,
            "The %s plug-in's argument %s cannot be \"%s\": it must match %s."
                .formatted(name, argument.name(), value, argument.pattern()));
      }
      values.put(argument.name(), value == null ? argument.defaultValue() : value);
    }
    return values;
  }
}
