package dev.backlot.cli;

import dev.backlot.base.Location;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.UserFolders;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that compiles, and the compiler that they describe. */
final class CompilerOptions {
  /** Each worker has a Java runtime and may hold a whole scene, so more seldom pays. */
  private static final int MOST_JOBS_BY_DEFAULT = 8;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec spec;

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "Also loads the plug-in jars here.")
  List<Path> pluginFolders = new ArrayList<>();

  @Option(names = "--search", paramLabel = "DIR", description = "Also looks for references here.")
  List<Path> searchFolders = new ArrayList<>();

  @Option(
      names = "--zips",
      description = "Also looks into the zips and Unity packages within the given folders.")
  boolean zips;

  @Option(
      names = "--limit",
      paramLabel = "NAME=VALUE",
      description =
          "Changes a limit: source-bytes, texture-side, buffer-bytes, triangles, node-depth, job-seconds or worker-bytes.")
  Map<String, String> limits = new LinkedHashMap<>();

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Compiles so many files at once (default: ${DEFAULT-VALUE}).")
  int jobs = Math.min(MOST_JOBS_BY_DEFAULT, Runtime.getRuntime().availableProcessors());

  @Option(
      names = "--remote-cache",
      paramLabel = "URL",
      description =
          "Reads and fills this shared cache (default: BACKLOT_REMOTE_CACHE, or the settings').")
  @Nullable String remoteCache;

  @Option(names = "--remote-read-only", description = "Only reads the shared cache.")
  boolean remoteReadOnly;

  /** Returns a compiler whose notices go to the terminal. */
  HostCompiler open(Terminal terminal) {
    Settings settings = Settings.readOnly(UserFolders.config(), terminal::message);
    HostCompiler compiler = open(terminal, settings);
    settings.moveLimitTo(compiler.cache());
    return compiler;
  }

  /** Like {@link #open(Terminal)}, for a command that leaves the cache alone. */
  HostCompiler openWithoutCache(Terminal terminal) {
    return open(terminal, Settings.readOnly(UserFolders.config(), terminal::message));
  }

  private HostCompiler open(Terminal terminal, Settings settings) {
    if (jobs < 1 || jobs > 256) {
      throw mistake("--jobs must be from 1 to 256.");
    }
    ResourceCompiler.Builder builder =
        ResourceCompiler.builder().configFolder(UserFolders.config()).limits(this::changed);
    pluginFolders.forEach(folder -> builder.pluginFolder(existing(folder)));
    searchFolders.forEach(this::existing);
    HostCompiler compiler = HostCompiler.of(builder);
    compiler.onNotice(terminal::message);
    compiler.onUnpacking(terminal::unpacking);
    settings.applyTo(compiler);
    String url = Objects.requireNonNullElseGet(remoteCache, settings::sharedCache);
    if (remoteCache == null && !url.isBlank() && !HostCompiler.isServerUrl(url)) {
      terminal.message(
          "The shared cache in BACKLOT_REMOTE_CACHE or the settings is no URL. Backlot goes on without it.");
      url = "";
    }
    try {
      compiler.setSharedCache(
          url,
          remoteReadOnly
              || (url.equals(settings.get(Setting.SHARED_CACHE))
                  && settings.get(Setting.SHARED_CACHE_READ_ONLY)));
    } catch (IllegalArgumentException e) {
      compiler.close();
      throw mistake(e.getMessage());
    }

    compiler.setSearchFolders(
        Stream.concat(searchFolders.stream(), settings.paths(Setting.SEARCH_FOLDERS).stream())
            .toList());
    return compiler;
  }

  /** Returns the models and textures that the PATHs stand for. */
  List<Source> assets(List<String> paths, HostCompiler compiler, Terminal terminal) {
    return sources(paths, file -> AssetKind.of(file, compiler).isPresent(), compiler, terminal);
  }

  /** Returns what the PATHs stand for, and says so of a folder that holds nothing wanted. */
  List<Source> sources(
      List<String> paths, Predicate<Path> wanted, HostCompiler compiler, Terminal terminal) {
    List<Source> all = new ArrayList<>();
    for (String path : paths) {
      if (Setting.isPath(path)) {
        compiler.reach().give(Path.of(path));
      }
      if (!all.addAll(Source.expand(path, wanted, zips))) {
        terminal.message(path + " holds no assets.");
      }
    }
    all.stream()
        .filter(
            source -> AssetKind.of(source.file(), compiler).equals(Optional.of(AssetKind.MODEL)))
        .forEach(model -> compiler.reach().admit(model.absolute()));
    return all;
  }

  boolean verbose() {
    return Cli.isVerbose(command().root().commandLine().getParseResult());
  }

  /** Returns what to throw for exit status 2. */
  ParameterException mistake(@Nullable String message) {
    return new ParameterException(command().commandLine(), message);
  }

  private CommandSpec command() {
    return Objects.requireNonNull(spec);
  }

  private Path existing(Path folder) {
    if (!Location.isFolder(folder)) {
      throw mistake(folder + " is not a folder.");
    }
    return folder;
  }

  private Limits changed(Limits users) {
    Limits result = users;
    for (Map.Entry<String, String> limit : limits.entrySet()) {
      try {
        result = result.with(limit.getKey(), limit.getValue());
      } catch (IllegalArgumentException e) {
        throw mistake(e.getMessage());
      }
    }
    return result;
  }
}
