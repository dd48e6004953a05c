package dev.backlot.compiler;

import dev.backlot.base.ControlCharacters;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Compiles manifests from a game's Maven or Gradle build, with {@code backlot-importers} on the
 * class path and no Backlot installed. It prunes, and reads none of the user's settings.
 */
public final class BuildMain {
  private static final String SERVER = "--remote-cache=";

  private BuildMain() {}

  /**
   * Runs a build.
   *
   * @param args a manifest, the output folder, and then any of {@code --strict}, {@code
   *     --remote-cache=URL}, {@code --remote-read-only} and {@code KEY=VALUE}. The URL may also
   *     come from {@code BACKLOT_REMOTE_CACHE}.
   * @throws IOException if any source fails
   */
  public static void main(String[] args) throws IOException {
    List<String> options = new ArrayList<>(Stream.of(args).skip(2).toList());
    String server =
        options.stream()
            .filter(word -> word.startsWith(SERVER))
            .map(word -> word.substring(SERVER.length()))
            .findFirst()
            .orElse(System.getenv().getOrDefault("BACKLOT_REMOTE_CACHE", ""));
    options.removeIf(word -> word.startsWith(SERVER));
    boolean readOnly = options.remove("--remote-read-only");
    if (args.length < 2
        || !options.stream().allMatch(word -> word.equals("--strict") || word.contains("="))) {
      throw new IllegalArgumentException(
          "Expected MANIFEST OUT [--strict] [--remote-cache=URL] [--remote-read-only] [KEY=VALUE]...");
    }
    Map<String, String> arguments = new HashMap<>();
    options.stream()
        .map(word -> word.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> arguments.put(pair[0], pair[1]));
    try (ResourceCompiler compiler = ResourceCompiler.builder().build()) {
      compiler.onNotice(System.err::println);
      compiler.setSharedCache(server, readOnly);
      Build build = compiler.newBuild(Path.of(args[1]), arguments);
      build.addManifest(Path.of(args[0]));
      build.prune(file -> {});
      if (options.contains("--strict")) {
        build.strict();
      }
      long failed =
          build
              .run(Runtime.getRuntime().availableProcessors(), (outcome, total) -> print(outcome))
              .stream()
              .filter(outcome -> outcome.failure() != null)
              .count();
      if (failed > 0) {
        throw new IOException("Sources that failed to compile: " + failed + ".");
      }
    }
  }

  private static void print(Build.Outcome outcome) {
    Stream.concat(
            outcome.warnings().stream().map(warning -> "warning: " + warning),
            Stream.ofNullable(outcome.failure()).map(failure -> "error: " + failure.getMessage()))
        .forEach(
            message ->
                System.err.println(ControlCharacters.escape(outcome.source() + ": " + message)));
  }
}
