package dev.backlot.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.Disk;
import dev.backlot.base.Notices;
import dev.backlot.compiler.internal.cache.CompiledEntries;
import dev.backlot.compiler.internal.job.Drafts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The disposable folder of compiled files, and of whatever else can be made again. What was used
 * least recently goes when it passes its limit. Safe for any thread, and for several processes.
 */
public final class Cache {
  /** The size limit in bytes, until another is set. */
  public static final long DEFAULT_LIMIT = 8_000_000_000L;

  /** Everything is kept below this name, so that nothing else in the given folder is touched. */
  private static final String STORE = "store.blcache";

  private static final String DRAFTS = "drafts";
  private static final String LEDGER = "size";

  /** Someone may be about to read what was used this recently. */
  private static final Duration IN_USE = Duration.ofSeconds(30);

  private final Path home;
  private final Notices notices;
  private final ScheduledExecutorService timer;
  private final AtomicLong unsettledBytes = new AtomicLong();
  private final Object trimming = new Object();
  private volatile @Nullable Path standIn;
  private volatile long limit = DEFAULT_LIMIT;

  Cache(Path place, Notices notices, ScheduledExecutorService timer) {
    this.home = place.toAbsolutePath().normalize().resolve(STORE);
    this.notices = notices;
    this.timer = timer;
  }

  /**
   * How full the cache is.
   *
   * @param entries compiled sources
   */
  public record Usage(long bytes, long entries) {}

  /**
   * Returns the folder that belongs wholly to the cache: one inside the configured place, or a
   * temporary one after that could not be written. It may not exist yet.
   */
  public Path folder() {
    Path temporary = standIn;
    return temporary == null ? home : temporary;
  }

  /**
   * Returns what {@link #write} stored, if it is still there, and marks it as used. A loss of power
   * may have damaged it.
   */
  public Optional<byte[]> read(String name) {
    Path file = file(name);
    try {
      byte[] contents = Files.readAllBytes(file);
      touch(file);
      return Optional.of(contents);
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  /**
   * Stores something that can be made again, whole or not at all. A failure becomes a notice.
   *
   * @param name a relative path below a subfolder of the caller's own: {@code thumbnails/ab/cd.png}
   */
  public void write(String name, byte[] contents) {
    try {
      Path draft = newDraft();
      Disk.replace(file(name), contents, draft);
      added(contents.length);
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        notices.add(
            "Some things could not be kept in the cache at " + folder() + ". Is its disk full?");
      }
    }
  }

  /** Measures the cache, which takes a look at every file in it. */
  public Usage usage() {
    List<Unit> units = units();
    return new Usage(
        units.stream().mapToLong(Unit::bytes).sum(), units.stream().filter(Unit::compiled).count());
  }

  /** Returns about how many bytes the cache holds, at the cost of reading one tiny file. */
  public long estimate() {
    return ledger().orElse(0) + unsettledBytes.get();
  }

  /** Returns the size limit in bytes. */
  public long limit() {
    return limit;
  }

  /** Sets the size limit. What is over it goes shortly, on another thread. */
  public void setLimit(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("A size cannot be negative: " + bytes);
    }
    limit = bytes;
    later(this::keepToLimit);
  }

  private void keepToLimit() {
    synchronized (trimming) {
      if (ledger().orElse(Long.MAX_VALUE) <= limit - unsettledBytes.get()) {
        drafts(folder()).removeAbandoned();
      } else {
        trim();
      }
    }
  }

  /**
   * Empties the cache. A compile that is under way still ends well.
   *
   * @return false if something could not be deleted
   */
  public boolean clear() {
    synchronized (trimming) {
      boolean emptied = true;
      for (Path part : Disk.list(folder())) {
        if (!Disk.name(part).equals(DRAFTS)) {
          Disk.deleteTree(part);
          emptied &= Files.notExists(part);
        }
      }
      drafts(folder()).removeAbandoned();
      unsettledBytes.set(0);
      return emptied;
    }
  }

  private Path file(String name) {
    Path folder = folder();
    Path file = folder.resolve(name).normalize();
    if (!Disk.parent(Disk.parent(file)).startsWith(folder)) {
      throw new IllegalArgumentException(name + " is not in a subfolder of the cache.");
    }
    return file;
  }

  /** Returns an unused path from which a file or a folder can be renamed into the cache. */
  public Path newDraft() throws IOException {
    Path folder = folder();
    try {
      return drafts(folder).next();
    } catch (IOException e) {
      if (!moveAwayFrom(folder, Disk.explain(e))) {
        throw e;
      }
      return newDraft();
    }
  }

  /** Turns to a temporary folder for the rest of this run; false if that is the one that failed. */
  public synchronized boolean moveAwayFrom(Path failed, String why) throws IOException {
    if (!failed.startsWith(home)) {
      return false;
    }
    if (standIn == null) {
      standIn = Files.createTempDirectory("backlot-cache");
      notices.add(
          "The cache at %s cannot be written (%s). Backlot works, but keeps nothing for next time."
              .formatted(Disk.parent(home), why));
    }
    return true;
  }

  public static void touch(Path file) {
    try {
      Files.setLastModifiedTime(file, FileTime.fromMillis(System.currentTimeMillis()));
    } catch (IOException readOnly) {
      // Nothing is evicted from such a cache either.
    }
  }

  public void added(long bytes) {
    if (unsettledBytes.getAndAdd(Math.max(1, bytes)) == 0) {
      later(this::settle);
    }
  }

  private void later(Runnable chore) {
    try {
      var unused = timer.schedule(chore, 1, TimeUnit.SECONDS);
    } catch (RejectedExecutionException closed) {
      // Closing has settled the total.
    }
  }

  /** Keeps a running total in a file, so that a short run need not measure the whole cache. */
  private void settle() {
    synchronized (trimming) {
      long added = unsettledBytes.getAndSet(0);
      if (added == 0) {
        return;
      }
      OptionalLong known = ledger();
      if (known.isPresent() && known.getAsLong() + added <= limit) {
        writeLedger(known.getAsLong() + added);
      } else {
        trim();
      }
    }
  }

  private OptionalLong ledger() {
    try {
      return OptionalLong.of(Long.parseLong(Files.readString(folder().resolve(LEDGER))));
    } catch (IOException | NumberFormatException unknown) {
      return OptionalLong.empty();
    }
  }

  void trim() {
    synchronized (trimming) {
      unsettledBytes.set(0);
      List<Unit> units = units();
      long total = units.stream().mapToLong(Unit::bytes).sum();
      // Going a tenth below the limit puts off the next trim.
      long goal = total > limit ? limit - limit / 10 : limit;
      long recently = System.currentTimeMillis() - IN_USE.toMillis();
      for (Unit unit : units) {
        if (total > goal && unit.used() < recently) {
          Disk.deleteTree(unit.path());
          Disk.delete(Disk.parent(unit.path()));
          total -= unit.bytes();
        }
      }
      drafts(folder()).removeAbandoned();
      writeLedger(total);
    }
  }

  private void writeLedger(long total) {
    try {
      Files.write(folder().resolve(LEDGER), ("" + total).getBytes(UTF_8));
    } catch (IOException e) {
      // Without it the next run measures the cache.
    }
  }

  private static Drafts drafts(Path folder) {
    return new Drafts(folder.resolve(DRAFTS));
  }

  /** Returns what can be evicted, the least recently used first. */
  private List<Unit> units() {
    Path folder = folder();
    Map<Path, Unit> units = new HashMap<>();
    Disk.walk(
        folder,
        (file, attributes) -> {
          Path below = folder.relativize(file);
          if (attributes.isDirectory() || below.getNameCount() < 2 || below.startsWith(DRAFTS)) {
            return;
          }
          boolean compiled =
              below.startsWith(CompiledEntries.FOLDER)
                  && below.getNameCount() > CompiledEntries.DEPTH;
          Path path = compiled ? folder.resolve(below.subpath(0, CompiledEntries.DEPTH)) : file;
          long used = attributes.lastModifiedTime().toMillis();
          units.merge(path, new Unit(path, compiled, attributes.size(), used), Unit::plus);
        });
    return units.values().stream().sorted(Comparator.comparingLong(Unit::used)).toList();
  }

  void close() {
    Path temporary = standIn;
    if (temporary == null) {
      settle();
    } else {
      Disk.deleteTree(temporary);
    }
  }

  private record Unit(Path path, boolean compiled, long bytes, long used) {
    Unit plus(Unit other) {
      return new Unit(path, compiled, bytes + other.bytes, Math.max(used, other.used));
    }
  }
}
