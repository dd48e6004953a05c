package dev.backlot.cli;

import dev.backlot.base.Location;
import dev.backlot.base.LockedFiles;
import dev.backlot.compiler.Build;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.InstalledPlugin;
import dev.backlot.compiler.ManifestException;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code backlot compile}. */
@Command(description = "Writes GPU-ready files for a game to ship.")
final class CompileCommand implements Callable<Integer> {
  private final Terminal terminal;
  private int unreadable;
  private boolean anyIsAway;
  private boolean anyWasLocked;

  /** Whether a run has been summed up. Those that follow speak only of what is new. */
  private boolean reported;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A source, a folder of them, or a manifest (.json).")
  List<String> paths = new ArrayList<>();

  @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where to write.")
  Path out = Path.of("");

  @Option(
      names = "--plugin",
      paramLabel = "NAME",
      description = "Uses this plug-in: on the files given, and on those in folders that it takes.")
  @Nullable String pluginName;

  @Option(
      names = "--arg",
      paramLabel = "KEY=VALUE",
      description = "Sets an argument of every plug-in that has it.")
  Map<String, String> arguments = new LinkedHashMap<>();

  @Option(names = "--strict", description = "Makes a guessed or missing reference an error.")
  boolean strict;

  @Option(names = "--overwrite", description = "Replaces files that no build wrote.")
  boolean overwrite;

  @Option(names = "--prune", description = "Deletes earlier outputs that no source gives any more.")
  boolean prune;

  @Option(names = "--watch", description = "Keeps running, and compiles what changes.")
  boolean watch;

  @Option(names = "--shard", paramLabel = "I/N", description = "Does part I of N, from 1.")
  String shard = "1/1";

  @Mixin CompilerOptions options = new CompilerOptions();

  CompileCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (HostCompiler compiler = options.openWithoutCache(terminal)) {
      Build first = plan(compiler);
      int status = run(first, compiler.cache());
      if (watch) {
        // A game that has started this may be killed, and must leave nothing running.
        Optional.ofNullable(Long.getLong("backlot.parent"))
            .flatMap(ProcessHandle::of)
            .ifPresent(
                game -> {
                  var unused = game.onExit().thenRun(() -> System.exit(status));
                });
        keepWatching(compiler, first);
      }
      return status;
    }
  }

  private void keepWatching(HostCompiler compiler, Build first)
      throws IOException, InterruptedException {
    try (SourceWatch sources = new SourceWatch(paths, out)) {
      terminal.message("Watching for changes. Ctrl+C ends it.");
      for (Build last = first; ; ) {
        terminal.flush();
        sources.awaitChange(last.folders(), anyWasLocked);
        try {
          last = plan(compiler);
          run(last, compiler.cache());
        } catch (ParameterException e) {
          terminal.message(e.getMessage());
        }
      }
    }
  }

  private int run(Build build, Cache cache) throws IOException {
    long start = System.nanoTime();
    List<Path> pruned = new ArrayList<>();
    if (overwrite) {
      build.overwrite();
    }
    if (strict) {
      build.strict();
    }
    // What could not be listed may still be there, and a drive that is away may come back.
    if (prune && unreadable == 0 && !anyIsAway) {
      build.prune(pruned::add);
    }
    List<Build.Outcome> outcomes;
    try (Terminal.Bar bar = terminal.bar("Compiling", 0)) {
      outcomes =
          build.run(
              options.jobs,
              (outcome, total) -> {
                print(outcome);
                bar.setTotal(total);
                bar.step();
              });
    }
    pruned.forEach(file -> terminal.message("Deleted " + out.resolve(file)));
    anyWasLocked =
        outcomes.stream()
            .flatMap(outcome -> Stream.ofNullable(outcome.failure()))
            .anyMatch(failure -> LockedFiles.isReason("" + failure.getMessage()));
    long failed = unreadable + count(outcomes, Build.Status.FAILED);
    long compiled = count(outcomes, Build.Status.COMPILED);
    if (!reported || compiled + failed + pruned.size() > 0) {
      if (cache.isShared()) {
        terminal.result("Shared cache: " + CacheCommand.describe(cache.traffic()));
      }
      terminal.result(
          String.format(
              Locale.ROOT,
              "%d compiled, %d up to date, %d failed, %d with warnings, in %.1f s",
              compiled,
              count(outcomes, Build.Status.UP_TO_DATE),
              failed,
              outcomes.stream().filter(outcome -> !outcome.warnings().isEmpty()).count(),
              (System.nanoTime() - start) / 1e9));
    }
    reported = true;
    return failed == 0 ? Cli.ALL_WELL : Cli.SOME_FAILED;
  }

  private Build plan(HostCompiler compiler) {
    unreadable = 0;
    InstalledPlugin plugin = chosenPlugin(compiler);
    Build build;
    try {
      build = compiler.newBuild(out, arguments);
      String[] numbers = (shard.matches("\\d{1,9}/\\d{1,9}") ? shard : "0/0").split("/", -1);
      build.shard(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
    } catch (IllegalArgumentException e) {
      throw options.mistake(e.getMessage());
    }
    List<String> sources = new ArrayList<>();
    anyIsAway = false;
    for (String path : paths) {
      if (isManifest(path, plugin)) {
        try {
          build.addManifest(Path.of(path));
        } catch (ManifestException e) {
          throw options.mistake(e.getMessage());
        }
      } else {
        sources.add(path);
      }
    }
    for (Source source :
        options.sources(
            sources,
            file -> plugin == null ? compiler.pluginFor(file).isPresent() : plugin.takes(file),
            compiler,
            terminal)) {
      if (source.problem() == null) {
        anyIsAway |= source.below().getNameCount() == 1 && !Location.exists(source.file());
        build.add(source.file(), source.below(), plugin);
      } else {
        unreadable++;
        terminal.message(source.shown() + ": error: " + source.problem());
      }
    }
    return build;
  }

  private static boolean isManifest(String path, @Nullable InstalledPlugin plugin) {
    return path.toLowerCase(Locale.ROOT).endsWith(".json")
        && (plugin == null || !plugin.takes(Path.of(path)))
        && !Files.isDirectory(Path.of(path));
  }

  private @Nullable InstalledPlugin chosenPlugin(HostCompiler compiler) {
    if (pluginName == null) {
      return null;
    }
    try {
      return compiler.plugin(pluginName);
    } catch (IllegalArgumentException e) {
      throw options.mistake(e.getMessage());
    }
  }

  private void print(Build.Outcome outcome) {
    if (reported && outcome.status() == Build.Status.UP_TO_DATE) {
      return;
    }
    Path here = Path.of("").toAbsolutePath();
    Path source = outcome.source();
    String shown = (source.startsWith(here) ? here.relativize(source) : source).toString();
    outcome.warnings().forEach(warning -> terminal.message(shown + ": warning: " + warning));
    CompileException failure = outcome.failure();
    if (failure != null) {
      terminal.message(shown + ": error: " + failure.getMessage());
      if (options.verbose()) {
        terminal.detail(failure);
      }
    } else if (outcome.status() == Build.Status.COMPILED) {
      terminal.result(out.resolve(outcome.output()).toString());
    }
  }

  private static long count(List<Build.Outcome> outcomes, Build.Status status) {
    return outcomes.stream().filter(outcome -> outcome.status() == status).count();
  }
}
