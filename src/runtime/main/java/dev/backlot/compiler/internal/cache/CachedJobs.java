package dev.backlot.compiler.internal.cache;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Cache;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.internal.job.AssetNaming;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.ReferenceLookup;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles into the cache. Callers that want the same thing at once share one job. */
public final class CachedJobs {
  private static final Pattern DISK_FULL =
      Pattern.compile("(?i)no space left|not enough space|quota exceeded|read-only file system");

  private final Cache cache;
  private final CompiledEntries entries;
  private final Toolchain tools;
  private final Map<String, Flight> flights = new ConcurrentHashMap<>();

  public CachedJobs(Cache cache, Toolchain tools) {
    this.cache = cache;
    this.entries = new CompiledEntries(cache, tools.inputs());
    this.tools = tools;
  }

  public Optional<Compiled> peek(CompileTask task) {
    return entries.find(task.key(), false);
  }

  public Compiled compile(CompileTask task, boolean useCache, Progress progress)
      throws CompileException {
    String key = task.key();
    Flight own = new Flight(progress);
    for (Flight other; (other = flights.putIfAbsent(key, own)) != null; ) {
      other.follow(own);
    }
    try {
      Optional<Compiled> known = useCache ? entries.find(key, true) : Optional.empty();
      return known.isPresent() ? known.get() : run(task, key, own);
    } finally {
      flights.remove(key);
      own.landed.countDown();
    }
  }

  private Compiled run(CompileTask task, String key, Progress progress) throws CompileException {
    try {
      Path draft = cache.newDraft();
      try {
        Path output =
            Files.createDirectory(draft).resolve("asset." + task.plugin().outputExtension());
        ReferenceLookup lookup = new ReferenceLookup(task, tools, AssetNaming.AS_SOURCES);
        return entries.add(key, new JobRun(task, tools, lookup, progress).run(output));
      } catch (IOException e) {
        String why = e instanceof CompileException ? fullDisk(e) : Disk.explain(e);
        if (why == null
            || Thread.currentThread().isInterrupted()
            || !cache.moveAwayFrom(draft, why)) {
          throw e;
        }
      } finally {
        Disk.deleteTree(draft);
      }
      return run(task, key, progress);
    } catch (CompileException e) {
      throw e;
    } catch (IOException e) {
      throw Thread.currentThread().isInterrupted() ? JobRun.cancelled() : JobRun.unwritable(e);
    }
  }

  /** Returns the system's words for it, if a job failed for want of room to write. */
  private static @Nullable String fullDisk(IOException failure) {
    Matcher words = DISK_FULL.matcher("" + failure.getMessage());
    return words.find() ? words.group() : null;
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
