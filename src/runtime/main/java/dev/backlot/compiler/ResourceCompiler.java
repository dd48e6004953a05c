package dev.backlot.compiler;

import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.compiler.internal.worker.WorkerClassPath;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns source files into files that load with no parsing, and keeps them in a cache.
 *
 * <p>Safe for any thread. It has no queue: each caller that misses the cache gets a worker process
 * of its own, so the callers decide how many run at once. A cache hit starts no process.
 *
 * <pre>{@code
 * try (ResourceCompiler compiler = ResourceCompiler.builder().build()) {
 *   Path output = compiler.compile(Path.of("house.obj"), Map.of(), Progress.NONE).output();
 * }
 * }</pre>
 */
public abstract class ResourceCompiler implements AutoCloseable {
  /** Not for programs: use {@link #builder}. */
  protected ResourceCompiler() {}

  /** Starts from the user's cache, the default limits and the plug-ins on the class path. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns a source's output, from the cache if nothing that it depends on has changed. Blocks;
   * interrupting the thread cancels it.
   *
   * @param arguments for the source's plug-in, which ignores those that it does not know
   */
  public abstract Compiled compile(Path source, Map<String, String> arguments, Progress progress)
      throws CompileException;

  /** Like {@link #compile}, with a plug-in that the source's name does not choose. */
  public abstract Compiled compileWith(
      InstalledPlugin plugin, Path source, Map<String, String> arguments, Progress progress)
      throws CompileException;

  /** Like {@link #compile}, but runs the plug-in whatever the cache holds. */
  public abstract Compiled recompile(Path source, Map<String, String> arguments, Progress progress)
      throws CompileException;

  /**
   * Returns the cache's fresh output for a source, if it has one. Unlike {@link #compile} it does
   * not read the output through to look for damage.
   */
  public abstract Optional<Compiled> cached(Path source, Map<String, String> arguments);

  /** Tells whether the inputs of an earlier result or failure are all unchanged; false for none. */
  public abstract boolean isFresh(List<Input> remembered);

  /** Returns the plug-in that takes files of this name. Does not touch the disk. */
  public abstract Optional<InstalledPlugin> pluginFor(Path source);

  /**
   * Returns the extension of what {@link #compile} gives for files of this name, such as {@code
   * blmodel} or {@code bltex}; empty if it takes no such file. Does not touch the disk.
   */
  public abstract Optional<String> outputExtension(Path source);

  /** Returns every plug-in, those on the class path first. */
  public abstract List<InstalledPlugin> plugins();

  /**
   * Returns the plug-in of this name.
   *
   * @throws IllegalArgumentException with a message for the user, if there is none
   */
  public abstract InstalledPlugin plugin(String name);

  /**
   * Begins a build into a folder. It uses the shared cache, and not this machine's.
   *
   * @param arguments for every plug-in that has them; they go before a manifest's
   * @throws IllegalArgumentException with a message for the user, if an argument is wrong
   */
  public abstract Build newBuild(Path out, Map<String, String> arguments);

  /** Returns the folders in which references are looked for last. */
  public abstract List<Path> searchFolders();

  /** Replaces the search folders. Only results that needed the old ones become stale. */
  public abstract void setSearchFolders(List<Path> folders);

  /**
   * Names a server from which compiled files are fetched by content, and to which new ones go. With
   * none, the network is never used. Credentials come from the environment.
   *
   * @param url {@code http} or {@code https}; empty for none
   * @throws IllegalArgumentException with a message for the user, if that is no such URL
   */
  public abstract void setSharedCache(String url, boolean readOnly);

  /** Returns what a job may take. */
  public abstract Limits limits();

  /**
   * Adds a listener for what the user should know that belongs to no asset, such as a broken
   * plug-in jar or a cache that cannot be written. It hears earlier notices at once, and later ones
   * on any thread.
   */
  public abstract void onNotice(Consumer<String> listener);

  /** Starts a worker now, unless there is one, so that the first compile need not wait for it. */
  public abstract void warmUp();

  /** Ends every worker, and waits for uploads. Compiles that are under way fail as cancelled. */
  @Override
  public abstract void close();

  protected static InstalledPlugin describe(PluginSpec plugin) {
    return new InstalledPlugin(plugin);
  }

  protected static Build build(Toolchain tools, Path out, Map<String, String> arguments) {
    return new Build(tools, out, arguments);
  }

  /** The settings that cannot change while a compiler runs. */
  public static final class Builder {
    private final List<Path> pluginFolders = new ArrayList<>();
    private @Nullable Path cacheFolder;
    private @Nullable Path configFolder;
    private @Nullable WorkerClassPath classPath;
    private UnaryOperator<Limits> limits = UnaryOperator.identity();
    private Duration idleTime = Duration.ofSeconds(20);

    private Builder() {}

    /** Keeps the cache here, in place of {@link UserFolders#cache}. */
    public Builder cacheFolder(Path folder) {
      cacheFolder = folder;
      return this;
    }

    /** Adds a folder of plug-in jars, whose code will be run. It need not exist. */
    public Builder pluginFolder(Path folder) {
      pluginFolders.add(folder);
      return this;
    }

    /**
     * Takes {@code plugins} and {@code limits.properties} from a folder, such as {@link
     * UserFolders#config}. It need not exist. Its plug-ins' code will be run.
     */
    public Builder configFolder(Path folder) {
      configFolder = folder;
      return this;
    }

    /**
     * Runs workers on the jars of an unpacked Backlot archive, in place of this program's class
     * path, which then needs no importers and may have any LWJGL.
     *
     * @param home the folder that holds {@code bin} and {@code lib}, of this version of Backlot
     * @throws IllegalArgumentException if that is no installation
     */
    public Builder installation(Path home) {
      classPath = WorkerClassPath.ofInstallation(home);
      return this;
    }

    /**
     * Like {@link #installation}, on these jars: {@code backlot-importers} and all that it brings.
     */
    public Builder workerClassPath(List<Path> jars) {
      classPath = WorkerClassPath.ofJars(jars);
      return this;
    }

    /**
     * Changes what a job may take, starting from the defaults or the configuration folder's limits.
     */
    public Builder limits(UnaryOperator<Limits> change) {
      limits = change;
      return this;
    }

    Builder idleTime(Duration idleTime) {
      this.idleTime = idleTime;
      return this;
    }

    /** Finds the plug-ins and returns the compiler. Starts no process and writes no file. */
    public ResourceCompiler build() {
      return new HostCompiler(
          new HostCompiler.Options(
              List.copyOf(pluginFolders), cacheFolder, configFolder, classPath, limits, idleTime));
    }
  }
}
