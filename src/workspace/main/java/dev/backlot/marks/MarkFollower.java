package dev.backlot.marks;

import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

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
    MoveSearch search = new MoveSearch(store.refresh(), listed, away, this::digest);
    Map<Path, Path> moves = search.run();
    if (!moves.isEmpty()) {
      store.edit(
          editor -> {
            moves.keySet().forEach(from -> editor.put(MoveSearch.originRow(from), null));
            editor.move(file -> moves.getOrDefault(file, file));
            search.origins.forEach(
                (copy, origin) -> editor.put(MoveSearch.originRow(copy), origin));
          });
    }
    return moves;
  }

  /** Notes what each of these files is like now, if it is marked and has changed. */
  public void remember(Collection<Listed> listed) throws IOException {
    Marks marks = store.refresh();
    Map<Path, FileIdentity> due = new LinkedHashMap<>();
    for (Listed file : listed) {
      if (marks.files().contains(file.path())) {
        FileIdentity.of(file.path())
            .filter(
                now ->
                    identity(marks, file.path())
                        .filter(was -> was.isUnchanged(now) && !was.digest().isEmpty())
                        .isEmpty())
            .ifPresent(now -> due.put(file.path(), now));
      }
    }
    // At once, as a move on one disk can be followed with no digest.
    keep(new HashMap<>(due));
    Map<Path, FileIdentity> batch = new HashMap<>();
    long start = System.nanoTime();
    for (Map.Entry<Path, FileIdentity> file : due.entrySet()) {
      String digest = digest(file.getKey());
      if (Thread.currentThread().isInterrupted()) {
        break;
      }
      batch.put(
          file.getKey(),
          file.getValue().withDigest(digest.isEmpty() ? FileIdentity.UNREADABLE : digest));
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

  static Optional<FileIdentity> identity(Marks marks, Path file) {
    return FileIdentity.parse(marks.rows.get(row(file)));
  }

  private static Mark row(Path file) {
    return new Mark(Mark.Kind.FILE, "", file);
  }
}
