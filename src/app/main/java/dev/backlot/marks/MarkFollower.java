package dev.backlot.marks;

import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import dev.backlot.base.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps marks with their files as those are saved, renamed and moved. */
public final class MarkFollower {
  /** Identities are stored in batches, so that a long run of hashing keeps most of its work. */
  private static final long BATCH_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final MarkStore store;
  private final FileDigests digests;

  /** A file that a scan has found. */
  public record Listed(Path path, long bytes, long modified) {}

  public MarkFollower(MarkStore store, FileDigests digests) {
    this.store = store;
    this.digests = digests;
  }

  /**
   * Looks among the listed files for the marked ones that have gone, and moves their marks.
   *
   * @param away the roots whose drives are absent. Their files have not moved unless the disk
   *     proves it.
   * @return where each has gone
   */
  public Map<Path, Path> findMoved(Collection<Listed> listed, Collection<Path> away)
      throws IOException {
    Marks marks = store.refresh();
    Set<Path> lost = new HashSet<>(marks.files());
    listed.forEach(file -> lost.remove(file.path()));
    lost.removeIf(Location::exists);
    Map<Path, Path> moves = new HashMap<>();
    if (lost.isEmpty()) {
      return moves;
    }
    Map<Long, List<Listed>> bySize = listed.stream().collect(Collectors.groupingBy(Listed::bytes));
    Map<String, List<Listed>> byName =
        listed.stream().collect(Collectors.groupingBy(file -> Disk.name(file.path())));
    Map<Long, Map<String, List<Path>>> bySizeAndDigest = new HashMap<>();
    Map<String, Path> byKey = new HashMap<>();
    Set<Object> looked = new HashSet<>();
    Set<Path> taken = new HashSet<>(marks.files());
    for (Path file : new TreeSet<>(lost)) {
      FileIdentity was = identity(marks, file).orElse(null);
      if (was == null) {
        continue;
      }
      List<Listed> asLong = bySize.getOrDefault(was.bytes(), List.of());
      Stream.concat(
              looked.add(was.bytes()) ? asLong.stream() : Stream.empty(),
              looked.add(Disk.name(file))
                  ? byName.getOrDefault(Disk.name(file), List.of()).stream()
                  : Stream.empty())
          .forEach(
              other ->
                  FileIdentity.of(other.path())
                      .ifPresent(now -> byKey.put(now.key(), other.path())));
      Path found = was.key().isEmpty() ? null : byKey.get(was.key());
      if (found == null || !isSameFile(file, was, found)) {
        found =
            was.digest().isEmpty() || away.stream().anyMatch(file::startsWith)
                ? null
                : bestCopy(
                    file,
                    was,
                    bySizeAndDigest
                        .computeIfAbsent(was.bytes(), size -> byDigest(asLong))
                        .getOrDefault(was.digest(), List.of()),
                    taken);
      }
      if (found != null) {
        taken.add(found);
        moves.put(file, found);
      }
    }
    if (!moves.isEmpty()) {
      store.edit(editor -> editor.move(file -> moves.getOrDefault(file, file)));
    }
    return moves;
  }

  /** A deleted file's key may be given to a new one, so something else must agree too. */
  private boolean isSameFile(Path file, FileIdentity was, Path found) {
    return Disk.name(found).equals(Disk.name(file))
        || (was.digest().isEmpty()
            ? FileIdentity.of(found).filter(now -> now.modified() == was.modified()).isPresent()
            : digest(found).equals(was.digest()));
  }

  /** A twin that was there all along is another asset. Of the rest, the most like in name wins. */
  private static @Nullable Path bestCopy(
      Path file, FileIdentity was, List<Path> copies, Set<Path> taken) {
    return copies.stream()
        .filter(copy -> !taken.contains(copy) && was.isOlderThan(copy))
        .max(
            Comparator.comparingInt((Path copy) -> commonEnd(file, copy))
                .thenComparing(Comparator.reverseOrder()))
        .orElse(null);
  }

  private static int commonEnd(Path a, Path b) {
    int same = 0;
    while (same < Math.min(a.getNameCount(), b.getNameCount())
        && a.getName(a.getNameCount() - 1 - same).equals(b.getName(b.getNameCount() - 1 - same))) {
      same++;
    }
    return same;
  }

  private Map<String, List<Path>> byDigest(List<Listed> files) {
    return files.stream().map(Listed::path).collect(Collectors.groupingBy(this::digest));
  }

  /** Notes what each of these files is like now, if it is marked and has changed. */
  public void remember(Collection<Listed> listed) throws IOException {
    Marks marks = store.refresh();
    Map<Path, FileIdentity> due = new LinkedHashMap<>();
    for (Listed file : listed) {
      if (marks.files().contains(file.path())
          && identity(marks, file.path())
              .filter(
                  was ->
                      was.bytes() == file.bytes()
                          && was.modified() == file.modified()
                          && !was.digest().isEmpty())
              .isEmpty()) {
        FileIdentity.of(file.path()).ifPresent(now -> due.put(file.path(), now));
      }
    }
    Map<Path, FileIdentity> batch = new HashMap<>();
    long start = System.nanoTime();
    for (Map.Entry<Path, FileIdentity> file : due.entrySet()) {
      String digest = digest(file.getKey());
      if (Thread.currentThread().isInterrupted()) {
        break;
      }
      // One that cannot be read gets a digest that no file has, so as not to be tried for ever.
      batch.put(
          file.getKey(), file.getValue().withDigest(digest.isEmpty() ? "unreadable" : digest));
      if (System.nanoTime() - start > BATCH_NANOS) {
        keep(batch);
        start = System.nanoTime();
      }
    }
    keep(batch);
  }

  private void keep(Map<Path, FileIdentity> batch) throws IOException {
    if (!batch.isEmpty()) {
      store.edit(
          editor -> {
            batch.forEach((file, identity) -> editor.put(row(file), identity.text()));
            editor.before().rows.keySet().stream()
                .filter(
                    mark ->
                        mark.kind() == Mark.Kind.FILE
                            && !editor.before().files().contains(mark.file()))
                .forEach(unmarked -> editor.put(unmarked, null));
          });
      batch.clear();
    }
  }

  private String digest(Path file) {
    return digests.of(file, FileStamp.of(file)).orElse("");
  }

  private static Optional<FileIdentity> identity(Marks marks, Path file) {
    return FileIdentity.parse(marks.rows.get(row(file)));
  }

  private static Mark row(Path file) {
    return new Mark(Mark.Kind.FILE, "", file);
  }
}
