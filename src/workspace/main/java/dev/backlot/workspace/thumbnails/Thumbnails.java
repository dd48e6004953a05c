package dev.backlot.workspace.thumbnails;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Priority;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.FactFeed;
import dev.backlot.workspace.loading.Signal;
import dev.backlot.workspace.monitor.LoadStatuses;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Pictures of the assets that are in view, in the order in which they are listed. Each is looked
 * for in the cache and otherwise drawn. One that leaves the view gives up its place at once.
 */
public final class Thumbnails {
  private static final long MEMORY_BYTES = 48 << 20;
  private static final int SMALLEST_SIDE = 128;
  private static final int LARGEST_SIDE = 512;

  /** Beyond one for each worker, so that the renderer has work while the workers compile. */
  private static final int EXTRA_JOBS = 2;

  private final AssetPipeline pipeline;
  private final LoadStatuses statuses;
  private final FactFeed facts;
  private final Executor disk;
  private final ThumbnailCache stored;
  private final Signal changed;
  private final Map<CatalogEntry, Kept> kept = new LinkedHashMap<>(256, 0.75f, true);
  private final Map<CatalogEntry, Job> jobs = new HashMap<>();
  private List<CatalogEntry> wanted = List.of();
  private Set<CatalogEntry> wantedSet = Set.of();
  private int side = SMALLEST_SIDE;
  private long bytes;

  /** The outcome for one revision of an asset, which may be that there is no picture. */
  private record Kept(@Nullable Thumbnail picture, int revision, int side, boolean failed) {
    long bytes() {
      return 256 + (picture == null ? 0 : 4L * picture.argb().limit());
    }
  }

  private static final class Job {
    final CatalogEntry entry;
    final int revision;
    final int side;
    volatile boolean dropped;
    boolean missed;
    boolean triedLoaded;
    @Nullable PictureJob pictureJob;

    Job(CatalogEntry entry, int side) {
      this.entry = entry;
      this.revision = entry.revision();
      this.side = side;
    }
  }

  public Thumbnails(AssetPipeline pipeline, LoadStatuses statuses, FactFeed facts, Executor disk) {
    this.pipeline = pipeline;
    this.statuses = statuses;
    this.facts = facts;
    this.disk = disk;
    this.stored = new ThumbnailCache(pipeline.compiler());
    this.changed = new Signal(pipeline.inbox());
  }

  /** Raised when a picture arrives, or proves impossible. */
  public Signal changed() {
    return changed;
  }

  /** Says which assets are in view, and how many pixels wide their pictures are shown. */
  public void want(List<CatalogEntry> inView, double pixels) {
    int enough = SMALLEST_SIDE;
    while (enough < LARGEST_SIDE && enough * 1.1 < pixels) {
      enough *= 2;
    }
    if (enough != side || !inView.equals(wanted)) {
      side = enough;
      wanted = List.copyOf(inView);
      wantedSet = new HashSet<>(wanted);
      advance();
    }
  }

  /** Returns the latest picture of an asset, which is out of date while a new one is drawn. */
  public Optional<Thumbnail> of(CatalogEntry entry) {
    return Optional.ofNullable(kept.get(entry)).map(Kept::picture);
  }

  /** Returns the picture that the file of a failed asset carries. */
  public Optional<Thumbnail> ofFailed(CatalogEntry entry) {
    return Optional.ofNullable(kept.get(entry)).filter(Kept::failed).map(Kept::picture);
  }

  /** Returns how far the load for an asset's picture has come, if one is under way. */
  public OptionalDouble progress(CatalogEntry entry) {
    Job job = jobs.get(entry);
    return job == null || job.pictureJob == null
        ? OptionalDouble.empty()
        : job.pictureJob.progress();
  }

  /** Returns whether every asset in view has its picture, or will have none. */
  public boolean isIdle() {
    return jobs.isEmpty();
  }

  /** Drops the work that is no longer wanted, and starts what is. */
  public void advance() {
    jobs.values().removeIf(job -> !isWanted(job) && drop(job));
    long drawing = jobs.values().stream().filter(job -> job.pictureJob != null).count();
    for (CatalogEntry entry : wanted) {
      Job job = jobs.get(entry);
      if (job == null && !isCurrent(entry)) {
        lookUp(entry);
      } else if (job != null && job.missed && !job.triedLoaded && statuses.isLoaded(entry.path())) {
        // What is loaded anyway is drawn as it is, and so waits for no worker.
        job.triedLoaded = true;
        draw(job, pipeline.idOf(entry.path(), entry.kind()), Priority.NORMAL);
      } else if (job != null
          && job.missed
          && job.pictureJob == null
          && drawing < pipeline.assets().workers() + EXTRA_JOBS
          && !isBeingCompiled(entry)) {
        drawing++;
        draw(
            job,
            pipeline.smallIdOf(entry.path(), FactCache.SMALL_TEXTURE * job.side / SMALLEST_SIDE),
            Priority.HIGH);
      }
    }
  }

  private void draw(Job job, AssetId<?> id, Priority priority) {
    Optional.ofNullable(job.pictureJob).ifPresent(PictureJob::close);
    job.pictureJob =
        new PictureJob(
            pipeline,
            id,
            priority,
            PictureStyle.plain(job.side, job.side),
            outcome -> develop(job, outcome, !AssetPipeline.isSmall(id)));
  }

  private boolean isWanted(Job job) {
    return wantedSet.contains(job.entry)
        && job.side == side
        && job.revision == job.entry.revision();
  }

  private static boolean drop(Job job) {
    job.dropped = true;
    if (job.pictureJob != null) {
      job.pictureJob.close();
    }
    return true;
  }

  private boolean isCurrent(CatalogEntry entry) {
    Kept last = kept.get(entry);
    boolean mended = entry.facts().filter(known -> !(known instanceof Facts.Failed)).isPresent();
    return last != null
        && last.revision() == entry.revision()
        && last.side() >= side
        && !(last.failed() && mended);
  }

  /** The picture will come from the cache once the full-size load has filled it. */
  private boolean isBeingCompiled(CatalogEntry entry) {
    AssetStatus status = statuses.of(entry.path()).filter(LoadStatuses::isUnderWay).orElse(null);
    return status != null
        && (status.state() == AssetState.READING || status.priority() == Priority.URGENT);
  }

  private void lookUp(CatalogEntry entry) {
    Job job = new Job(entry, side);
    jobs.put(entry, job);
    disk.execute(
        () -> {
          if (job.dropped) {
            return;
          }
          boolean answered = false;
          try {
            boolean failed = facts.recall(entry, job.revision).orElse(null) instanceof Facts.Failed;
            Thumbnail found =
                failed ? carried(job) : stored.read(entry.path(), job.side).orElse(null);
            if (failed || found != null) {
              answered = true;
              pipeline.inbox().execute(() -> finish(job, found, failed));
            } else if (entry.kind() == AssetKind.MODEL
                && Location.previewOf(entry.path()).isPresent()) {
              // After the other tiles have been looked up.
              disk.execute(() -> standIn(job));
            }
          } finally {
            // A fault is a miss too, or the job would hold its place for good.
            if (!answered) {
              pipeline
                  .inbox()
                  .execute(
                      () -> {
                        job.missed = true;
                        advance();
                      });
            }
          }
        });
  }

  private void develop(Job job, PictureJob.Outcome outcome, boolean fromLoaded) {
    job.missed = false;
    Thumbnail picture =
        outcome.picture().map(drawn -> new Thumbnail(job.side, drawn.argb())).orElse(null);
    disk.execute(
        () -> {
          if (fromLoaded && !pipeline.compiler().isFresh(outcome.inputs())) {
            // Its file has been saved, and it has not been reloaded yet.
            pipeline
                .inbox()
                .execute(
                    () -> {
                      job.pictureJob = null;
                      job.missed = true;
                      advance();
                    });
            return;
          }
          boolean failed = outcome.readResult().error().isPresent();
          Thumbnail shown = failed ? carried(job) : picture;
          try {
            facts.record(job.entry, job.revision, outcome.readResult());
            if (picture != null && outcome.failedTextures().isEmpty()) {
              stored.write(job.entry.path(), picture, outcome.inputs());
            }
          } finally {
            pipeline
                .inbox()
                .execute(
                    () ->
                        finish(
                            job,
                            outcome.failedTextures().isEmpty() ? shown : lastGood(job, picture),
                            failed));
          }
        });
  }

  /** Shows Unity's picture until ours is drawn. It is of no revision, and so never current. */
  private void standIn(Job job) {
    Thumbnail theirs = job.dropped ? null : carried(job);
    pipeline
        .inbox()
        .execute(
            () -> {
              if (theirs != null && of(job.entry).isEmpty() && job.equals(jobs.get(job.entry))) {
                keep(job.entry, new Kept(theirs, -1, 0, false));
                changed.raise();
              }
            });
  }

  private @Nullable Thumbnail carried(Job job) {
    return CarriedPicture.of(pipeline.compiler(), job.entry.path(), job.side).orElse(null);
  }

  /**
   * A texture that cannot be read is most often still being written, and its stripes say nothing.
   */
  private @Nullable Thumbnail lastGood(Job job, @Nullable Thumbnail striped) {
    return of(job.entry).orElse(striped);
  }

  private void finish(Job job, @Nullable Thumbnail picture, boolean failed) {
    if (jobs.remove(job.entry, job)) {
      job.dropped = true;
      keep(job.entry, new Kept(picture, job.revision, job.side, failed));
      advance();
      changed.raise();
    }
  }

  private void keep(CatalogEntry entry, Kept latest) {
    Kept before = kept.put(entry, latest);
    bytes += latest.bytes() - (before == null ? 0 : before.bytes());
    Iterator<Map.Entry<CatalogEntry, Kept>> oldest = kept.entrySet().iterator();
    while (bytes > MEMORY_BYTES && oldest.hasNext()) {
      Map.Entry<CatalogEntry, Kept> next = oldest.next();
      if (!wantedSet.contains(next.getKey())) {
        bytes -= next.getValue().bytes();
        oldest.remove();
      }
    }
  }
}
