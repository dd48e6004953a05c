package dev.backlot.compiler;

import dev.backlot.base.Disk;
import dev.backlot.base.Notices;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.internal.cache.CachedJobs;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.plugin.Plugins;
import dev.backlot.compiler.internal.plugin.UserLimits;
import dev.backlot.compiler.internal.resolve.InputStamps;
import dev.backlot.compiler.internal.worker.WorkerPool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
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
public final class ResourceCompiler implements AutoCloseable {
  /** A file with one of these extensions is its own output. */
  private static final Set<String> ALREADY_COMPILED = Set.of("blmodel", "bltex");

  private final Notices notices = new Notices();
  private final ScheduledExecutorService timer;
  private final Limits limits;
  private final Plugins plugins;
  private final InputStamps inputs;
  private final Cache cache;
  private final WorkerPool pool;
  private final Toolchain tools;
  private final CachedJobs jobs;

  private ResourceCompiler(Builder builder) {
    timer =
        Executors.newSingleThreadScheduledExecutor(
            chores -> {
              Thread thread = new Thread(chores, "backlot-compiler");
              thread.setDaemon(true);
              return thread;
            });
    Path config = builder.configFolder == null ? UserFolders.config() : builder.configFolder;
    limits =
        builder.limits.apply(
            UserLimits.read(config.resolve("limits.properties"), Limits.DEFAULT, notices));
    List<Path> pluginFolders = new ArrayList<>(builder.pluginFolders);
    pluginFolders.add(config.resolve("plugins"));
    plugins = new Plugins(pluginFolders, notices);
    inputs = new InputStamps(plugins, limits);
    Path cacheFolder = builder.cacheFolder;
    cache = new Cache(cacheFolder == null ? UserFolders.cache() : cacheFolder, notices, timer);
    pool = new WorkerPool(timer, builder.idleTime);
    tools = new Toolchain(plugins, inputs, pool, limits);
    jobs = new CachedJobs(cache, tools);
  }

  /** Starts from the user's cache, plug-ins and limits, and the plug-ins on the class path. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns a source's output, from the cache if nothing that it depends on has changed. Blocks;
   * interrupting the thread cancels it.
   *
   * @param arguments for the source's plug-in, which ignores those that it does not know
   */
  public Compiled compile(Path source, Map<String, String> arguments, Progress progress)
      throws CompileException {
    return isCompiled(source)
        ? itself(source)
        : jobs.compile(task(source, arguments), true, progress);
  }

  /** Like {@link #compile}, but runs the plug-in whatever the cache holds. */
  public Compiled recompile(Path source, Map<String, String> arguments, Progress progress)
      throws CompileException {
    return isCompiled(source)
        ? itself(source)
        : jobs.compile(task(source, arguments), false, progress);
  }

  /**
   * Returns the cache's fresh output for a source, if it has one. Unlike {@link #compile} it does
   * not read the output through to look for damage.
   */
  public Optional<Compiled> cached(Path source, Map<String, String> arguments) {
    try {
      return isCompiled(source) ? Optional.of(itself(source)) : jobs.peek(task(source, arguments));
    } catch (CompileException cannotBeCached) {
      return Optional.empty();
    }
  }

  /** Tells whether the inputs of an earlier result or failure are all unchanged; false for none. */
  public boolean isFresh(List<Input> remembered) {
    return inputs.isFresh(remembered);
  }

  /** Returns the plug-in that takes files of this name. Does not touch the disk. */
  public Optional<InstalledPlugin> pluginFor(Path source) {
    return plugins.forSource(source);
  }

  /**
   * Returns the extension of what {@link #compile} gives for files of this name, such as {@code
   * blmodel} or {@code bltex}; empty if it takes no such file. Does not touch the disk.
   */
  public Optional<String> outputExtension(Path source) {
    return isCompiled(source)
        ? Optional.of(Disk.extension(source))
        : plugins.forSource(source).map(InstalledPlugin::outputExtension);
  }

  /** Returns every plug-in, those on the class path first. */
  public List<InstalledPlugin> plugins() {
    return plugins.all();
  }

  /**
   * Returns the plug-in of this name.
   *
   * @throws IllegalArgumentException with a message for the user, if there is none
   */
  public InstalledPlugin plugin(String name) {
    return plugins.require(name);
  }

  /**
   * Begins a build into a folder. It does not use the cache.
   *
   * @param arguments for every plug-in that has them; they go before a manifest's
   * @throws IllegalArgumentException with a message for the user, if an argument is wrong
   */
  public Build newBuild(Path out, Map<String, String> arguments) {
    return new Build(tools, out, arguments);
  }

  /** Returns the folders in which references are looked for last. */
  public List<Path> searchFolders() {
    return inputs.searchFolders();
  }

  /** Replaces the search folders. Only results that needed the old ones become stale. */
  public void setSearchFolders(List<Path> folders) {
    inputs.setSearchFolders(folders);
  }

  /** Returns the cache. */
  public Cache cache() {
    return cache;
  }

  /** Returns what a job may take. */
  public Limits limits() {
    return limits;
  }

  /**
   * Adds a listener for what the user should know that belongs to no asset, such as a broken
   * plug-in jar or a cache that cannot be written. It hears earlier notices at once, and later ones
   * on any thread.
   */
  public void onNotice(Consumer<String> listener) {
    notices.listen(listener);
  }

  /** Starts a worker now, unless there is one, so that the first compile need not wait for it. */
  public void warmUp() {
    try {
      pool.warmUp();
    } catch (CompileException e) {
      if (e.reason() != Reason.CANCELLED) {
        notices.add("" + e.getMessage());
      }
    }
  }

  /** Ends every worker; compiles that are under way fail as cancelled. */
  @Override
  public void close() {
    pool.close();
    timer.shutdownNow();
    cache.close();
  }

  private static boolean isCompiled(Path source) {
    return ALREADY_COMPILED.contains(Disk.extension(source));
  }

  private Compiled itself(Path source) throws CompileException {
    Path file = source.toAbsolutePath().normalize();
    List<Input> read = List.of(InputStamps.contents(file));
    try {
      JobRun.checkSource(file, "The file", limits);
    } catch (CompileException e) {
      throw e.withInputs(read, List.of());
    }
    return new Compiled(file, List.of(), List.of(), read);
  }

  private CompileTask task(Path source, Map<String, String> arguments) throws CompileException {
    InstalledPlugin plugin = plugins.require(source);
    return new CompileTask(source.toAbsolutePath().normalize(), plugin, plugin.complete(arguments));
  }

  /** The settings that cannot change while a compiler runs. */
  public static final class Builder {
    private final List<Path> pluginFolders = new ArrayList<>();
    private @Nullable Path cacheFolder;
    private @Nullable Path configFolder;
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
     * Takes {@code plugins} and {@code limits.properties} from here, in place of {@link
     * UserFolders#config}. It need not exist.
     */
    public Builder configFolder(Path folder) {
      configFolder = folder;
      return this;
    }

    /** Changes what a job may take, starting from the user's limits. */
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
      return new ResourceCompiler(this);
    }
  }
}
