package dev.backlot.compiler;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * Turns one kind of source file into files that a game can load. Found by {@link
 * java.util.ServiceLoader}. It keeps no state between jobs, and loads its decoders only in {@link
 * #compile}, which runs in a worker process; the other methods are also called in the application.
 */
public interface Plugin {
  /** Returns the name by which manifests and {@code --plugin} choose this plug-in. */
  String name();

  /** Returns a number that is raised whenever the same input would give another output. */
  int version();

  /** Returns the extensions of the files that it takes, in lower case and without the dot. */
  Set<String> extensions();

  /**
   * Returns the main output's extension. Sources of a plug-in that writes {@code blmodel} or {@code
   * bltex} are shown in the window. With none, the output has the source's name; and if the plug-in
   * lists no extensions either, it takes any file for which it is chosen by name.
   */
  String outputExtension();

  /** Returns the arguments that it understands. */
  default List<Argument> arguments() {
    return List.of();
  }

  /**
   * Compiles one source.
   *
   * @throws CompileException with a reason in the user's words, if the source cannot be compiled
   */
  void compile(Job job) throws IOException;

  /**
   * A setting of a plug-in.
   *
   * @param pattern a regular expression that every value must match
   */
  record Argument(String name, String defaultValue, String pattern, String description) {}
}
