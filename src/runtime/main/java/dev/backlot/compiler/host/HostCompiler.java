package dev.backlot.compiler.host;

import dev.backlot.base.Disk;
import dev.backlot.base.Notices;
import dev.backlot.base.PackageCache;
import dev.backlot.base.Threads;
import dev.backlot.compiler.Build;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.InstalledPlugin;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.UserFolders;
import dev.backlot.compiler.internal.cache.CacheFolder;
import dev.backlot.compiler.internal.cache.CachedJobs;
import dev.backlot.compiler.internal.cache.Cards;
import dev.backlot.compiler.internal.cache.CompiledSources;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import dev.backlot.compiler.internal.plugin.Plugins;
import dev.backlot.compiler.internal.plugin.UserLimits;
import dev.backlot.compiler.internal.remote.Address;
import dev.backlot.compiler.internal.remote.SharedCache;
import dev.backlot.compiler.internal.worker.WorkerClassPath;
import dev.backlot.compiler.internal.worker.WorkerPool;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.Reach;
import dev.backlot.compiler.resolve.Resolver;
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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The compiler, with what Backlot's own window and commands need of it beyond a game's API. */
public final class HostCompiler extends ResourceCompiler {
  /** What {@link ResourceCompiler.Builder} has collected. */
  public record Options(
      List<Path> pluginFolders,
      @Nullable Path cacheFolder,
      @Nullable Path configFolder,
      @Nullable WorkerClassPath classPath,
      UnaryOperator<Limits> limits,
      Duration idleTime) {}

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
  private final PackageCache packages;
  private volatile BiConsumer<Path, Double> onUnpacking = (file, share) -> {};

  private final boolean confined;

  private HostCompiler(HostCompiler open) {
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
    packages = open.packages;
    confined = true;
  }

  public HostCompiler(Options options) {
    notices = new Notices();
    installed = new LinkedHashMap<>();
    confined = false;
    List<Path> pluginFolders = new ArrayList<>(options.pluginFolders);
    Limits start = Limits.DEFAULT;
    Path config = options.configFolder;
    if (config != null) {
      start = UserLimits.read(config.resolve("limits.properties"), start, notices);
      pluginFolders.add(config.resolve("plugins"));
    }
    limits = options.limits.apply(start);
    WorkerClassPath classPath =
        Objects.requireNonNullElseGet(options.classPath, WorkerClassPath::ofThisProgram);
    try (URLClassLoader loader = classPath.pluginLoader()) {
      plugins = new Plugins(loader, pluginFolders, notices);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    plugins.all().forEach(plugin -> installed.put(plugin.name(), describe(plugin)));
    inputs = new InputStamps(plugins, limits);
    timer = Executors.newSingleThreadScheduledExecutor(Threads.named("backlot-compiler"));
    store =
        new CacheFolder(
            Objects.requireNonNullElseGet(options.cacheFolder, UserFolders::cache), notices, timer);
    SharedCache shared = new SharedCache(notices);
    cache = new Cache(store, new Cards(store, shared, inputs));
    pool = new WorkerPool(classPath, timer, options.idleTime);
    tools = new Toolchain(plugins, inputs, pool, limits, shared, new Semaphore(Integer.MAX_VALUE));
    jobs = new CachedJobs(store, tools);
    packages = store.forPackages((file, share) -> onUnpacking.accept(file, share));
    packages.lend();
  }

  @Override
  public Compiled compile(Path source, Map<String, String> arguments, Progress progress)
      throws CompileException {
    return compile(source, arguments, true, progress);
  }

  @Override
  public Compiled compileWith(
      InstalledPlugin plugin, Path source, Map<String, String> arguments, Progress progress)
      throws CompileException {
    return jobs.compile(
        CompileTask.of(
            source.toAbsolutePath().normalize(), plugins.require(plugin.name()), arguments),
        true,
        progress);
  }

  @Override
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
  public HostCompiler confined() {
    return new HostCompiler(this);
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

  @Override
  public Optional<Compiled> cached(Path source, Map<String, String> arguments) {
    try {
      return isCompiled(source)
          ? Optional.of(itself(source))
          : jobs.peek(task(source, arguments))
              .map(this::noted)
              .filter(known -> mayUse(known.inputs()));
    } catch (CompileException e) {
      // It cannot be cached.
      return Optional.empty();
    }
  }

  @Override
  public boolean isFresh(List<Input> remembered) {
    return inputs.isFresh(remembered, store.digests());
  }

  @Override
  public Optional<InstalledPlugin> pluginFor(Path source) {
    return plugins.forSource(source).map(plugin -> plugin(plugin.name()));
  }

  @Override
  public Optional<String> outputExtension(Path source) {
    return isCompiled(source)
        ? Optional.of(Disk.extension(source))
        : plugins.forSource(source).map(PluginSpec::outputExtension);
  }

  @Override
  public List<InstalledPlugin> plugins() {
    return List.copyOf(installed.values());
  }

  @Override
  public InstalledPlugin plugin(String name) {
    return Objects.requireNonNull(installed.get(plugins.require(name).name()));
  }

  @Override
  public Build newBuild(Path out, Map<String, String> arguments) {
    return build(tools, out, arguments);
  }

  @Override
  public List<Path> searchFolders() {
    return inputs.searchFolders();
  }

  @Override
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

  @Override
  public void setSharedCache(String url, boolean readOnly) {
    tools.shared().set(url, readOnly);
  }

  /** Returns the cache. */
  public Cache cache() {
    return cache;
  }

  @Override
  public Limits limits() {
    return limits;
  }

  @Override
  public void onNotice(Consumer<String> listener) {
    notices.listen(listener);
  }

  @Override
  public void warmUp() {
    try {
      pool.warmUp();
    } catch (CompileException e) {
      if (e.reason() != Reason.CANCELLED) {
        notices.add("" + e.getMessage());
      }
    }
  }

  @Override
  public void close() {
    packages.takeBack();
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

  public static HostCompiler of(Builder builder) {
    return (HostCompiler) builder.build();
  }

  /** Tells whether {@link #setSharedCache} would take a URL. */
  public static boolean isServerUrl(String url) {
    return Address.isValid(url);
  }

  /** Fails unless a file could be a source: a plain file within the limits. */
  public void checkSource(Path file) throws CompileException {
    JobRun.checkSource(file, file.toString(), limits);
  }

  /** Tells, on any thread, how far the pass through a Unity package has come. It ends with 1. */
  public void onUnpacking(BiConsumer<Path, Double> listener) {
    onUnpacking = listener;
  }

  /** Says that files have changed, so that an engine's project may have other ids now. */
  public void filesChanged() {
    inputs.projects.changed();
  }
}
