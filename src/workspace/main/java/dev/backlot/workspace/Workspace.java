package dev.backlot.workspace;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.base.Threads;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.content.host.HotReload;
import dev.backlot.workspace.attach.Monitored;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.FactFeed;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.loading.Inbox;
import dev.backlot.workspace.loading.ReadFilter;
import dev.backlot.workspace.loading.ReadResult;
import dev.backlot.workspace.loading.Signal;
import dev.backlot.workspace.loading.SlowDisk;
import dev.backlot.workspace.monitor.Activity;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.MemoryBudget;
import dev.backlot.workspace.monitor.OwnLoader;
import dev.backlot.workspace.stored.OldSavedGroups;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import dev.backlot.workspace.thumbnails.Thumbnails;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;

/** Everything that the window shows and does, but the window. Made on the main thread. */
public final class Workspace implements AutoCloseable {
  private final Services services;
  private final SlowDisk slowDisk;
  private final AssetPipeline pipeline;
  private final LoadStatuses statuses;
  private final Activity activity = new Activity();
  private final HeldAssets held;
  private final MemoryBudget budget;
  private final Monitored monitored;
  private final FactFeed facts;
  private final Thumbnails thumbnails;
  private final HotReload hotReload;
  private final MarkBook marks;
  private final Library library;
  private final Signal storedChanged;
  private final Runnable stopListening;

  /** What is in view has a thread of its own, so that it never queues behind a group's chores. */
  private final ExecutorService thumbnailDisk = Threads.pool("backlot-thumbnails", 1);

  private final ExecutorService disk = Threads.pool("backlot-disk", 1);

  private CompletableFuture<?> firstPicture = CompletableFuture.completedFuture(true);

  /**
   * Joins the parts, and takes over the services.
   *
   * @param wake arranges for a {@link #pump}; called on any thread
   */
  public Workspace(Services services, Runnable wake, ReadFilter filter) {
    this.services = services;
    Inbox inbox = new Inbox(wake);
    slowDisk = new SlowDisk(filter);
    pipeline =
        new AssetPipeline(
            services.compiler, services.renderer, inbox, settings().get(Setting.WORKERS), slowDisk);
    statuses = new LoadStatuses(inbox);
    storedChanged = new Signal(inbox);
    held = new HeldAssets(pipeline.assets(), inbox);
    budget = new MemoryBudget(pipeline.assets(), statuses, held, services.machineBytes);
    monitored =
        new Monitored(new OwnLoader(pipeline.assets(), held, statuses, activity, budget), inbox);
    FactCache factCache = new FactCache(services.compiler);
    hotReload = new HotReload(pipeline.assets(), services.compiler::isFresh, disk);
    marks = new MarkBook(services.configFolder, inbox, services.notices::add);
    library = new Library(pipeline, factCache, marks, hotReload, disk, services.notices::add);
    facts = new FactFeed(factCache, library::learnt);
    thumbnails = new Thumbnails(pipeline, statuses, facts, thumbnailDisk);

    stopListening = pipeline.assets().onChange(this::takeChanges);
    library.changed().listen(thumbnails::advance);
    statuses.changed().listen(this::shareTheMachine);
    thumbnails.changed().listen(this::shareTheMachine);
    settings().onChange(storedChanged::raise);
    monitored.changed().listen(() -> library.setGroups(monitored.source().groups()));
    storedChanged.listen(this::applySettings);
    applySettings();
  }

  public Library library() {
    return library;
  }

  public MarkBook marks() {
    return marks;
  }

  public Monitored monitored() {
    return monitored;
  }

  public AssetPipeline pipeline() {
    return pipeline;
  }

  public LoadStatuses statuses() {
    return statuses;
  }

  public Activity activity() {
    return activity;
  }

  public HeldAssets held() {
    return held;
  }

  public MemoryBudget budget() {
    return budget;
  }

  public Thumbnails thumbnails() {
    return thumbnails;
  }

  public Settings settings() {
    return services.settings;
  }

  /** Keeps the reading of facts from taking a core until a picture has been shown. */
  public void indexAfter(CompletableFuture<?> picture) {
    firstPicture = picture;
    shareTheMachine();
    var unused = picture.thenRunAsync(this::shareTheMachine, pipeline.inbox());
  }

  /** Reads the marks, which the first frame does not wait for. */
  public void startMarks() {
    marks.start();
    marks.later(
        store ->
            OldSavedGroups.migrate(
                services.configFolder, settings(), store, services.notices::add));
  }

  /** Returns the thread for short work on the disk, from which the inbox leads back. */
  public Executor disk() {
    return disk;
  }

  /** Returns the thread for what the user asks of the disk, which closing waits for. */
  public Executor errands() {
    return services.saver;
  }

  /** Passes on what the user should know that belongs to no asset, earlier notices included. */
  public void onNotice(Consumer<String> listener) {
    services.notices.listen(message -> pipeline.inbox().execute(() -> listener.accept(message)));
  }

  /** Starts a worker, if no load has yet, so that the first new file need not wait for one. */
  public void warmUp() {
    Threads.named("backlot-prepare").newThread(services.firstLook::warmUpWorker).start();
  }

  /**
   * Starts on a file that is about to be previewed, while its folder is still being listed. Safe
   * for any thread.
   */
  public void prepare(Path file) {
    services.firstLook.start(file);
  }

  /** Takes in what other windows have saved. */
  public void refreshStored() {
    settings().refresh();
    library.lookAtLooseFiles();
  }

  /** Sets the cache's limit, in place of any that the first release kept in the settings. */
  public void setCacheLimit(long bytes) {
    settings().set(Setting.OLD_CACHE_MEGABYTES, Setting.OLD_CACHE_MEGABYTES.fallback());
    errands().execute(() -> services.compiler.cache().setLimit(bytes));
  }

  /** Puts the settings into effect. New search folders mend every model that they help. */
  public void applySettings() {
    List<Path> searchFolders = settings().paths(Setting.SEARCH_FOLDERS);
    if (!searchFolders.equals(services.compiler.searchFolders())) {
      services.compiler.setSearchFolders(searchFolders);
      hotReload.searchFoldersChanged();
      library.checkAll();
    }
    if (settings().applyTo(services.compiler)) {
      hotReload.checkAll();
      library.checkAll();
    }
    services.applySharedCache();
    pipeline.assets().setWorkers(settings().get(Setting.WORKERS));
    budget.setMegabytes(settings().get(Setting.MEMORY_MEGABYTES));
  }

  public boolean isSlowDisk() {
    return slowDisk.isOn();
  }

  public void setSlowDisk(boolean slow) {
    slowDisk.set(slow);
    statuses.changed().raise();
  }

  /** Does the main thread's share of the work, and returns whether there is more. */
  public boolean pump(Duration time) {
    return pipeline.pump(time);
  }

  private void takeChanges(Set<AssetId<?>> ids) {
    long now = System.nanoTime();
    for (AssetId<?> id : ids) {
      Optional<AssetStatus> before = statuses.of(id);
      Optional<AssetStatus> after = pipeline.assets().status(id);
      statuses.update(id, after);
      activity.note(id, before, after, now);
      if (id.options().isEmpty() && after.filter(LoadStatuses::isUnderWay).isEmpty()) {
        id.file().ifPresent(services.firstLook::stop);
      }
      if (after.isEmpty()) {
        hotReload.forget(id);
      } else if (!LoadStatuses.isUnderWay(after.get()) && !sameRead(before, after.get())) {
        takeReadResult(id);
      }
    }
    activity.sample(now, pipeline.assets().bytes(), statuses.countUnderWay());
    budget.check();
  }

  private static boolean sameRead(Optional<AssetStatus> before, AssetStatus after) {
    return before
        .filter(was -> !LoadStatuses.isUnderWay(was) && was.timings().equals(after.timings()))
        .isPresent();
  }

  private void takeReadResult(AssetId<?> id) {
    ReadResult readResult = pipeline.readResult(id);
    List<Path> newFolders = hotReload.follow(id, readResult.inputs());
    if (!newFolders.isEmpty()) {
      library.watchAlso(newFolders);
    }
    Optional<CatalogEntry> entry = library.find(AssetPipeline.fileOf(id));
    if (entry.isPresent() && id.options().isEmpty()) {
      int revision = entry.get().revision();
      disk.execute(() -> facts.record(entry.get(), revision, readResult));
    }
  }

  private void shareTheMachine() {
    thumbnails.advance();
    boolean busy =
        pipeline.assets().pending() > 0 || !thumbnails.isIdle() || !firstPicture.isDone();
    library.setResting(busy || pipeline.assets().isPaused());
  }

  @Override
  public void close() {
    stopListening.run();
    monitored.close();
    thumbnailDisk.shutdownNow();
    disk.shutdownNow();
    library.close();
    marks.close();
    thumbnails.want(List.of(), 0);
    held.unloadAll();
    pipeline.close();
    services.close();
  }
}
