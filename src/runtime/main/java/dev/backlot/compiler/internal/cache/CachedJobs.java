package dev.backlot.compiler.internal.cache;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.internal.job.AssetNaming;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.SharedJob;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.CompileTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Compiles into the cache. Callers that want the same thing at once share one job. */
public final class CachedJobs {
  private static final int PROBE_BYTES = 1 << 20;

  private final CacheFolder cache;
  private final CompiledEntries entries;
  private final Toolchain tools;
  private final Map<CompileTask, Flight> flights = new ConcurrentHashMap<>();

  public CachedJobs(CacheFolder cache, Toolchain tools) {
    this.cache = cache;
    this.entries = new CompiledEntries(cache, tools.inputs());
    this.tools = tools;
  }

  public Optional<Compiled> peek(CompileTask task) {
    return entries.find(task, false);
  }

  public Compiled compile(CompileTask task, boolean useCache, Progress progress)
      throws CompileException {

    Flight own = new Flight(progress);
    for (Flight other; (other = flights.putIfAbsent(task, own)) != null; ) {
      other.follow(own);
    }
    try {
      Optional<Compiled> known = useCache ? entries.find(task, true) : Optional.empty();
      return known.isPresent() ? known.get() : run(task, useCache, own);
    } finally {
      flights.remove(task);
      own.landed.countDown();
    }
  }

  private Compiled run(CompileTask task, boolean useCache, Progress progress)
      throws CompileException {
    try {
      Path draft = cache.newDraft();
      try {
        Path output =
            Files.createDirectory(draft).resolve("asset." + task.plugin().outputExtension());
        AssetNaming naming = AssetNaming.asSources(entries.nextPlace(task));
        SharedJob job = new SharedJob(task, tools, naming, progress, cache.digests());
        return entries.add(task, useCache ? job.fetchOrRun(output) : job.run(output));
      } catch (IOException e) {
        String why =
            e instanceof CompileException failure ? whyUnwritable(draft, failure) : Disk.explain(e);
        if (why == null
            || Thread.currentThread().isInterrupted()
            || !cache.moveAwayFrom(draft, why)) {
          throw e;
        }
      } finally {
        Disk.deleteTree(draft);
      }
      return run(task, useCache, progress);
    } catch (CompileException e) {
      throw e;
    } catch (IOException e) {
      throw Thread.currentThread().isInterrupted() ? JobRun.cancelled() : JobRun.unwritable(e);
    }
  }

  /** Tries the disk, with what the failed job wrote still on it; null if it was not at fault. */
  private static @Nullable String whyUnwritable(Path draft, CompileException failure) {
    try {
      if (failure.reason() == CompileException.Reason.FAILED) {
        Files.write(draft.resolve(Disk.uniqueName()), new byte[PROBE_BYTES]);
      }
      return null;
    } catch (IOException e) {
      return Disk.explain(e);
    }
  }

  /** A caller's progress, which never falls, and which other callers can follow. */
  private static final class Flight implements Progress {
    private final Progress caller;
    private final CountDownLatch landed = new CountDownLatch(1);
    private volatile String stage = "";
    private volatile double fraction;

    Flight(Progress caller) {
      this.caller = caller;
    }

    @Override
    public void report(String stage, double fraction) {
      double reached = Math.max(this.fraction, fraction);
      if (!stage.equals(this.stage) || reached > this.fraction) {
        this.stage = stage;
        this.fraction = reached;
        caller.report(stage, reached);
      }
    }

    @Override
    public boolean cancelled() {
      return caller.cancelled();
    }

    void follow(Progress follower) throws CompileException {
      try {
        while (!landed.await(JobRun.POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          if (follower.cancelled()) {
            throw JobRun.cancelled();
          }
          follower.report(stage, fraction);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw JobRun.cancelled();
      }
    }
  }
}
