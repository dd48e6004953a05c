package dev.backlot.compiler.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.AtomicFile;
import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import dev.backlot.base.LockedFiles;
import dev.backlot.base.Notices;
import dev.backlot.base.PackageCache;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.internal.job.DraftFolder;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.UnpackedFiles;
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
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The disposable folder of compiled files, and of whatever else can be made again. When it is full,
 * the least recently used entries are deleted. Safe for any thread, and for several processes.
 */
public final class CacheFolder {

  /** Everything is kept below this name, so that nothing else in the given folder is touched. */
  private static final String STORE = "store.blcache";

  private static final String DRAFTS = "drafts";
  private static final String LEDGER = "size";
  private static final String LIMIT = "limit";

  /** Someone may be about to read what was used this recently. */
  private static final Duration IN_USE = Duration.ofSeconds(30);

  private final Path home;
  private final Notices notices;
  private final ScheduledExecutorService timer;
  private final AtomicLong unsettledBytes = new AtomicLong();
  private final Object trimming = new Object();
  private volatile @Nullable Path standIn;
  private final FileDigests digests = new FileDigests(this::read, this::write);

  /** A limit that was set and could not be stored, or -1. */
  private volatile long unstoredLimit = -1;

  public CacheFolder(Path place, Notices notices, ScheduledExecutorService timer) {
    Path store = place.toAbsolutePath().normalize().resolve(STORE);
    // A link leads to a folder that may hold anything, so the cache takes a folder of its own in
    // there.
    while (Files.isDirectory(store)
        && !Disk.real(store).equals(Disk.real(Disk.parent(store)).resolve(STORE))
        && !Disk.name(Disk.real(store)).equals(STORE)) {
      store = store.resolve(STORE);
    }
    this.home = store;
    this.notices = notices;
    this.timer = timer;
  }

  /** Returns this cache as the place for Unity packages. */
  public PackageCache forPackages(BiConsumer<Path, Double> progress) {
    return new PackageCache() {
      @Override
      protected Path use(String name) {
        touch(file(name));
        return file(name);
      }

      @Override
      protected Path draft() throws IOException {
        return newDraft();
      }

      @Override
      protected void added(long bytes) {
        CacheFolder.this.added(bytes);
      }

      @Override
      protected void unpacking(Path file, double share) {
        progress.accept(file, share);
      }
    };
  }

  public FileDigests digests() {
    return digests;
  }

  public Path folder() {
    Path temporary = standIn;
    return temporary == null ? home : temporary;
  }

  public Optional<byte[]> read(String name) {
    Path file = file(name);
    try {
      byte[] contents = Files.readAllBytes(file);
      touch(file);
      return Optional.of(contents);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public void write(String name, byte[] contents) {
    try {
      Path draft = newDraft();
      AtomicFile.write(file(name), contents, draft);
      added(contents.length);
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        notices.add(
            "Some things could not be kept in the cache at " + folder() + ". Is its disk full?");
      }
    }
  }

  /** Returns a copy on disk of a file in a zip, which stays until the cache needs its room. */
  public Path unpacked(Path file) throws CompileException {
    String key = Digest.of(List.of(file.toString(), FileStamp.of(file).text()));
    try (UnpackedFiles files = new UnpackedFiles(newDraft(), Progress.NONE)) {
      Path kept = file("unpacked/" + key.substring(0, 2) + "/" + key + "." + Disk.extension(file));
      if (Files.notExists(kept)) {
        Files.createDirectories(Disk.parent(kept));
        added(Files.size(LockedFiles.move(files.onDisk(file), kept)));
      }
      touch(kept);
      return kept;
    } catch (IOException e) {
      throw e instanceof CompileException known ? known : JobRun.unwritable(e);
    }
  }

  public Cache.Usage usage() {
    List<Unit> units = units();
    return new Cache.Usage(
        units.stream().mapToLong(Unit::bytes).sum(), units.stream().filter(Unit::compiled).count());
  }

  public long estimate() {
    return number(LEDGER).orElse(0) + unsettledBytes.get();
  }

  /** It is kept in the cache, so that every program that shares the cache keeps to it. */
  public long limit() {
    return unstoredLimit >= 0 ? unstoredLimit : number(LIMIT).orElse(Cache.DEFAULT_LIMIT);
  }

  public void setLimit(long bytes) {
    try {
      AtomicFile.write(folder().resolve(LIMIT), ("" + bytes).getBytes(UTF_8));
      unstoredLimit = -1;
    } catch (IOException e) {
      unstoredLimit = bytes;
    }
    later(this::trim);
  }

  public boolean clear() {
    synchronized (trimming) {
      boolean emptied = true;
      for (Path part : Disk.list(folder())) {
        if (!List.of(DRAFTS, LIMIT).contains(Disk.name(part))) {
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
  Path newDraft() throws IOException {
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
  synchronized boolean moveAwayFrom(Path failed, String why) throws IOException {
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

  static void touch(Path file) {
    try {
      Files.setLastModifiedTime(file, FileTime.fromMillis(System.currentTimeMillis()));
    } catch (IOException e) {
      // Nothing is evicted from such a cache either.
    }
  }

  void added(long bytes) {
    if (unsettledBytes.getAndAdd(Math.max(1, bytes)) == 0) {
      later(this::settle);
    }
  }

  private void later(Runnable chore) {
    try {
      var unused = timer.schedule(chore, 1, TimeUnit.SECONDS);
    } catch (RejectedExecutionException e) {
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
      OptionalLong known = number(LEDGER);
      if (known.isPresent() && known.getAsLong() + added <= limit()) {
        drafts(folder()).removeAbandoned();
        writeLedger(known.getAsLong() + added);
      } else {
        trim();
      }
    }
  }

  private OptionalLong number(String name) {
    try {
      return OptionalLong.of(Long.parseLong(Files.readString(folder().resolve(name)).strip()));
    } catch (IOException | NumberFormatException e) {
      return OptionalLong.empty();
    }
  }

  public void trim() {
    synchronized (trimming) {
      long limit = limit();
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

  private static DraftFolder drafts(Path folder) {
    return new DraftFolder(folder.resolve(DRAFTS));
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

  public void close() {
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
