package dev.backlot.compiler;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.internal.worker.WorkerCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A plug-in that the compiler has found, and what it says of itself. */
public final class InstalledPlugin {
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]*");

  private final String name;
  private final int version;
  private final List<String> extensions;
  private final String outputExtension;
  private final List<Plugin.Argument> arguments;
  private final @Nullable Path jar;
  private final String className;
  private final String identity;

  /**
   * @param jar null for a plug-in on the class path
   * @throws IllegalArgumentException if the plug-in describes itself wrongly
   */
  public InstalledPlugin(Plugin plugin, @Nullable Path jar) {
    this.jar = jar;
    name = word("name", plugin.name());
    version = plugin.version();
    extensions =
        plugin.extensions().stream()
            .map(extension -> word("extension", extension).toLowerCase(Locale.ROOT))
            .sorted()
            .toList();
    outputExtension = word("output extension", plugin.outputExtension());
    arguments = List.copyOf(plugin.arguments());
    for (Plugin.Argument argument : arguments) {
      if (!argument.defaultValue().matches(argument.pattern())) {
        throw new IllegalArgumentException(
            "the default of its argument " + argument.name() + " does not match its pattern");
      }
    }
    className = plugin.getClass().getName();
    // A rebuilt jar counts as a new version, also when its author forgot to raise the number.
    String build =
        WorkerCommand.location(plugin.getClass())
            .filter(code -> Disk.extension(code).equals("jar"))
            .map(Disk::stamp)
            .orElse("");
    identity = version + " " + build;
  }

  private static String word(String what, String value) {
    if (!WORD.matcher(value).matches()) {
      throw new IllegalArgumentException("its " + what + " \"" + value + "\" is not one word");
    }
    return value;
  }

  /** See {@link Plugin#name}. */
  public String name() {
    return name;
  }

  /** See {@link Plugin#version}. */
  public int version() {
    return version;
  }

  /** Returns the extensions of the files that it takes, sorted. */
  public List<String> extensions() {
    return extensions;
  }

  /** See {@link Plugin#outputExtension}. */
  public String outputExtension() {
    return outputExtension;
  }

  /** See {@link Plugin#arguments}. */
  public List<Plugin.Argument> arguments() {
    return arguments;
  }

  /** Returns the jar in a plug-in folder that it came from; empty if it is on the class path. */
  public Optional<Path> jar() {
    return Optional.ofNullable(jar);
  }

  public String className() {
    return className;
  }

  public String identity() {
    return identity;
  }

  /** Tells whether a file has one of its extensions. */
  public boolean takes(Path file) {
    return extensions.contains(Disk.extension(file));
  }

  public boolean knows(String argumentName) {
    return arguments.stream().anyMatch(argument -> argument.name().equals(argumentName));
  }

  /** Returns a value for each of its arguments, and drops the arguments that it does not know. */
  public SortedMap<String, String> complete(Map<String, String> given) throws CompileException {
    SortedMap<String, String> values = new TreeMap<>();
    for (Plugin.Argument argument : arguments) {
      String value = given.get(argument.name());
      if (value != null && !value.matches(argument.pattern())) {
        throw new CompileException(
            Reason.UNSUPPORTED,
            "The %s plug-in's argument %s cannot be \"%s\": it must match %s."
                .formatted(name, argument.name(), value, argument.pattern()));
      }
      values.put(argument.name(), value == null ? argument.defaultValue() : value);
    }
    return values;
  }
}
