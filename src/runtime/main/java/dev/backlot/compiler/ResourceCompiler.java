package dev.backlot.compiler;

import dev.backlot.base.Disk;
import dev.backlot.base.Notices;
import dev.backlot.base.Threads;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.internal.cache.CacheFolder;
import dev.backlot.compiler.internal.cache.CachedJobs;
import dev.backlot.compiler.internal.cache.CompiledSources;
import dev.backlot.compiler.internal.cache.SharedCards;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.compiler.internal.plugin.Plugins;
import dev.backlot.compiler.internal.plugin.UserLimits;
import dev.backlot.compiler.internal.remote.SharedCache;
import dev.backlot.compiler.internal.resolve.InputStamps;
import dev.backlot.compiler.internal.resolve.Reach;
import dev.backlot.compiler.internal.resolve.Resolver;
import dev.backlot.compiler.internal.worker.WorkerClassPath;
import dev.backlot.compiler.internal.worker.WorkerPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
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
  private final Notices notices;
  private final ScheduledExecutorService timer;
  private final Limits limits;
  private final Plugins plugins;
  private final InputStamps inputs;
  private final Map<String, InstalledPlugin> installed;
  private final CacheFolder store;
  private final Cache cache;
  private final WorkerPool pool;
  private final Toolchain tools;
  private final CachedJobs jobs;

  private final boolean confined;

  private ResourceCompiler(ResourceCompiler open) {
    notices = open.notices;
    timer = open.timer;
    limits = open.limits;
    plugins = open.plugins;
    inputs = open.inputs;
    installed = open.installed;
    store = open.store;
    cache = open.cache;
    pool = open.pool;
    tools = open.tools;
    jobs = open.jobs;
    confined = true;
  }

  private ResourceCompiler(Builder builder) {
    notices = new Notices();
    installed = new LinkedHashMap<>();
    confined = false;
    List<Path> pluginFolders = new ArrayList<>(builder.pluginFolders);
    Limits start = Limits.DEFAULT;
    Path config = builder.configFolder;
    if (config != null) {
      start = UserLimits.read(config.resolve("limits.properties"), start, notices);
      pluginFolders.add(config.resolve("plugins"));
    }
    limits = builder.limits.apply(start);
    WorkerClassPath classPath =
        Objects.requireNonNullElseGet(builder.classPath, WorkerClassPath::ofThisProgram);
    try (URLClassLoader loader = classPath.pluginLoader()) {
      plugins = new Plugins(loader, pluginFolders, notices);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    plugins.all().forEach(plugin -> installed.put(plugin.name(), new InstalledPlugin(plugin)));
    inputs = new InputStamps(plugins, limits);
    timer = Executors.newSingleThreadScheduledExecutor(Threads.named("backlot-compiler"));
    store =
        new CacheFolder(
            Objects.requireNonNullElseGet(builder.cacheFolder, UserFolders::cache), notices, timer);
    SharedCache shared = new SharedCache(notices);
    cache = new Cache(store, new SharedCards(shared, inputs, store.digests()));
    pool = new WorkerPool(classPath, timer, builder.idleTime);
    tools = new Toolchain(plugins, inputs, pool, limits, shared, new Semaphore(Integer.MAX_VALUE));
    jobs = new CachedJobs(store, tools);
  }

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
  public Compiled compile(Path source, Map<String, String> arguments, Progress progress)
      throws CompileException {
    return compile(source, arguments, true, progress);
  }

  /** Like {@link #compile}, with a plug-in that the source's name does not choose. */
  public Compiled compileWith(
      InstalledPlugin plugin, Path source, Map<String, String> arguments, Progress progress)
      throws CompileException {
    return jobs.compile(
        CompileTask.of(
            source.toAbsolutePath().normalize(), plugins.require(plugin.name()), arguments),
        true,
        progress);
  }

  /** Like {@link #compile}, but runs the plug-in whatever the cache holds. */
  public Compiled recompile(Path source, Map<String, String> arguments, Progress progress)
      throws CompileException {
    return compile(source, arguments, false, progress);
  }

  private Compiled compile(
      Path source, Map<String, String> arguments, boolean useCache, Progress progress)
      throws CompileException {
    checkReach(source);
    if (isCompiled(source)) {
      return itself(source);
    }
    CompileTask task = task(source, arguments);
    // Few sources name anything outside, so for most one result serves the preview and an export.
    try {
      Compiled whole = noted(jobs.compile(task, useCache, progress));
      if (mayUse(whole.inputs())) {
        return whole;
      }
    } catch (CompileException e) {
      if (mayUse(e.inputs())) {
        throw e;
      }
    }
    return jobs.compile(task.withinReach(), useCache, progress);
  }

  /** An image that a model holds may have come from a side file beyond its reach. */
  private Compiled noted(Compiled result) {
    if (result.references().stream()
        .anyMatch(
            reference ->
                reference.outside() != null && reference.kind() == Reference.Kind.SIDE_FILE)) {
      inputs.reach.withhold(Disk.parent(result.output()));
    }
    return result;
  }

  /**
   * Returns a view of this compiler for whatever hands data on. To it, the files that a model names
   * beyond its reach are missing. Closing either closes both.
   */
  public ResourceCompiler confined() {
    return new ResourceCompiler(this);
  }

  /** Tells whether this compiler may give something that was made from these inputs. */
  public boolean mayUse(List<Input> read) {
    return !confined || read.stream().noneMatch(InputStamps::isOutside);
  }

  /** Fails if this compiler is confined, and only a model or a link has led to this file. */
  public void checkReach(Path file) throws CompileException {
    if (confined) {
      JobRun.checkReach(file.toAbsolutePath().normalize(), inputs);
    }
  }

  /** Returns where models may take files from. */
  public Reach reach() {
    return inputs.reach;
  }

  /** Returns a resolver for a source's references, as its plug-in would have. */
  public Resolver resolver(Path source) {
    return inputs.resolver(source, confined, input -> {});
  }

  /**
   * Returns the cache's fresh output for a source, if it has one. Unlike {@link #compile} it does
   * not read the output through to look for damage.
   */
  public Optional<Compiled> cached(Path source, Map<String, String> arguments) {
    try {
      return isCompiled(source)
          ? Optional.of(itself(source))
          : jobs.peek(task(source, arguments))
              .map(this::noted)
              .filter(known -> mayUse(known.inputs()));
    } catch (CompileException cannotBeCached) {
      return Optional.empty();
    }
  }

  /** Tells whether the inputs of an earlier result or failure are all unchanged; false for none. */
  public boolean isFresh(List<Input> remembered) {
    return inputs.isFresh(remembered, store.digests());
  }

  /** Returns the plug-in that takes files of this name. Does not touch the disk. */
  public Optional<InstalledPlugin> pluginFor(Path source) {
    return plugins.forSource(source).map(plugin -> plugin(plugin.name()));
  }

  /**
   * Returns the extension of what {@link #compile} gives for files of this name, such as {@code
   * blmodel} or {@code bltex}; empty if it takes no such file. Does not touch the disk.
   */
  public Optional<String> outputExtension(Path source) {
    return isCompiled(source)
        ? Optional.of(Disk.extension(source))
        : plugins.forSource(source).map(PluginSpec::outputExtension);
  }

  /** Returns every plug-in, those on the class path first. */
  public List<InstalledPlugin> plugins() {
    return List.copyOf(installed.values());
  }

  /**
   * Returns the plug-in of this name.
   *
   * @throws IllegalArgumentException with a message for the user, if there is none
   */
  public InstalledPlugin plugin(String name) {
    return Objects.requireNonNull(installed.get(plugins.require(name).name()));
  }

  /**
   * Begins a build into a folder. It uses the shared cache, and not this machine's.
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

  /**
   * Points references that are not found at files: for each source, by the reference as it is
   * written. Paths are absolute.
   *
   * @return whether that is a change, after which results that missed a file may be stale
   */
  public boolean setLocatedFiles(Map<Path, Map<String, Path>> files) {
    return inputs.setLocated(files);
  }

  /**
   * Says where a program that plug-ins run is, such as {@code blender}. With no file, it is looked
   * for on the path and in its usual places.
   *
   * @return whether that is a change, after which results that used it may be stale
   */
  public boolean setProgram(String name, Optional<Path> file) {
    return inputs.programs.set(name, file);
  }

  /**
   * Names a server from which compiled files are fetched by content, and to which new ones go. With
   * none, the network is never used. Credentials come from the environment.
   *
   * @param url {@code http} or {@code https}; empty for none
   * @throws IllegalArgumentException with a message for the user, if that is no such URL
   */
  public void setSharedCache(String url, boolean readOnly) {
    tools.shared().set(url, readOnly);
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

  /** Ends every worker, and waits for uploads. Compiles that are under way fail as cancelled. */
  @Override
  public void close() {
    pool.close();
    tools.shared().close();
    timer.shutdownNow();
    cache.close();
  }

  private static boolean isCompiled(Path source) {
    return CompiledSources.isOne(source);
  }

  private Compiled itself(Path source) throws CompileException {
    return new CompiledSources(store, inputs, limits)
        .open(source.toAbsolutePath().normalize(), confined);
  }

  private CompileTask task(Path source, Map<String, String> arguments) throws CompileException {
    return CompileTask.of(source.toAbsolutePath().normalize(), plugins.require(source), arguments);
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
      return new ResourceCompiler(this);
    }
  }
}
