package dev.backlot.importer;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.compiler.Plugin;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.util.Set;

/** What a built-in plug-in says about itself. */
abstract class BuiltInPlugin implements Plugin {
  private final String name;
  private final int version;
  private final String outputExtension;
  private final Set<String> extensions;

  /**
   * @param extensions parted by spaces
   */
  BuiltInPlugin(String name, int version, String outputExtension, String extensions) {
    this.name = name;
    this.version = version;
    this.outputExtension = outputExtension;
    this.extensions = Set.of(extensions.split(" "));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int version() {
    return version;
  }

  @Override
  public Set<String> extensions() {
    return extensions;
  }

  @Override
  public String outputExtension() {
    return outputExtension;
  }

  /** Java's own words mean nothing to an artist, so they are kept for {@code --verbose}. */
  @Override
  public final void compile(Job job) throws IOException {
    try {
      read(job);
    } catch (RuntimeException e) {
      throw Faults.because(
          CompileException.Reason.FAILED,
          "The decoder failed on this file, which may be damaged.",
          e);
    }
  }

  abstract void read(Job job) throws IOException;
}
