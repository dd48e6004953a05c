package dev.backlot.compiler;

import dev.backlot.compiler.internal.plugin.PluginSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A plug-in that the compiler has found, and what it says of itself. */
public final class InstalledPlugin {
  final PluginSpec spec;

  InstalledPlugin(PluginSpec spec) {
    this.spec = spec;
  }

  /** See {@link Plugin#name}. */
  public String name() {
    return spec.name();
  }

  /** See {@link Plugin#version}. */
  public int version() {
    return spec.version();
  }

  /** Returns the extensions of the files that it takes, sorted. */
  public List<String> extensions() {
    return spec.extensions();
  }

  /** See {@link Plugin#outputExtension}. */
  public String outputExtension() {
    return spec.outputExtension();
  }

  /** See {@link Plugin#arguments}. */
  public List<Plugin.Argument> arguments() {
    return spec.arguments();
  }

  /** Returns the jar in a plug-in folder that it came from; empty if it is on the class path. */
  public Optional<Path> jar() {
    return Optional.ofNullable(spec.jar());
  }

  /** Tells whether a file has one of its extensions. */
  public boolean takes(Path file) {
    return spec.takes(file);
  }
}
