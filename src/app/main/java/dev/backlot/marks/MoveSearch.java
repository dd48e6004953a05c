package dev.backlot.marks;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One look for where marked files have gone. */
final class MoveSearch {
  /** An exporter may delete a file, and work for so long before it writes it again. */
  private static final long LONGEST_SAVE_MILLIS = TimeUnit.MINUTES.toMillis(10);

  /** When and from where marks have gone to a file that only has the same bytes. */
  final Map<Path, String> origins = new HashMap<>();

  private final Marks marks;
  private final Collection<MarkFollower.Listed> listed;
  private final Collection<Path> away;
  private final Function<Path, String> digests;
  private final Map<Path, Path> moves = new HashMap<>();
  private final Set<Path> taken = new HashSet<>();
  private final Map<Object, List<Path>> bySizeOrName = new HashMap<>();
  private final Map<Long, Map<String, List<Path>>> bySizeAndDigest = new HashMap<>();
  private final Map<String, Path> byKey = new HashMap<>();
  private final Set<Object> keyed = new HashSet<>();

  MoveSearch(
      Marks marks,
      Collection<MarkFollower.Listed> listed,
      Collection<Path> away,
      Function<Path, String> digests) {
    this.marks = marks;
    this.listed = listed;
    this.away = away;
    this.digests = digests;
  }

  static Mark originRow(Path copy) {
    return new Mark(Mark.Kind.FILE, "origin", copy);
  }

  Map<Path, Path> run() {
    Set<Path> lost = new HashSet<>(marks.files());
    for (MarkFollower.Listed file : listed) {
      if (lost.remove(file.path())) {
        MarkFollower.identity(marks, file.path()).ifPresent(was -> checkPresent(file, was));
      }
    }
    lost.stream()
        .sorted()
        .filter(file -> !Location.exists(file))
        .forEach(file -> MarkFollower.identity(marks, file).ifPresent(was -> findLost(file, was)));
    return moves;
  }

  private void checkPresent(MarkFollower.Listed file, FileIdentity was) {
    String[] origin = marks.rows.getOrDefault(originRow(file.path()), "").split(" ", 2);
    if (origin.length == 2 && isBack(Path.of(origin[1]), Long.parseLong(origin[0]), was)) {
      move(file.path(), Path.of(origin[1]));
    } else if (!was.matches(file) && file.modified() < was.seen()) {
      // No save, but an older file under its name, as after renumbering.
      sameOnDisk(file.path(), was).ifPresent(found -> move(file.path(), found));
    }
  }

  private boolean isBack(Path origin, long left, FileIdentity was) {
    return !marks.files().contains(origin)
        && Location.isFile(origin)
        && (System.currentTimeMillis() - left < LONGEST_SAVE_MILLIS
            || digests.apply(origin).equals(was.digest()));
  }

  private void findLost(Path file, FileIdentity was) {
    sameOnDisk(file, was)
        .ifPresentOrElse(
            found -> move(file, found),
            () ->
                bestCopy(file, was)
                    .ifPresent(
                        copy -> {
                          move(file, copy);
                          origins.put(copy, System.currentTimeMillis() + " " + file);
                        }));
  }

  private void move(Path from, Path to) {
    taken.add(to);
    moves.put(from, to);
  }

  /** A deleted file's key may be given to a new one, so something else must agree too. */
  private Optional<Path> sameOnDisk(Path file, FileIdentity was) {
    Stream.<Object>of(was.bytes(), Disk.name(file))
        .filter(keyed::add)
        .flatMap(trait -> having(trait).stream())
        .forEach(other -> FileIdentity.of(other).ifPresent(now -> byKey.put(now.key(), other)));
    return Optional.ofNullable(was.key().isEmpty() ? null : byKey.get(was.key()))
        .filter(found -> !found.equals(file))
        .filter(
            found ->
                FileIdentity.of(found)
                    .filter(
                        now ->
                            (now.bytes() == was.bytes() && now.modified() == was.modified())
                                || (Disk.name(found).equals(Disk.name(file))
                                    && now.modified() >= was.seen())
                                || digests.apply(found).equals(was.digest()))
                    .isPresent());
  }

  /** A twin that was there all along is another asset. Of the rest, the most like in name wins. */
  private Optional<Path> bestCopy(Path file, FileIdentity was) {
    if (!was.hasDigest() || away.stream().anyMatch(file::startsWith)) {
      return Optional.empty();
    }
    // Renaming a folder leaves no trace on the files in it.
    boolean folderGone = !Location.exists(Disk.parent(file));
    return bySizeAndDigest
        .computeIfAbsent(
            was.bytes(), size -> having(size).stream().collect(Collectors.groupingBy(digests)))
        .getOrDefault(was.digest(), List.of())
        .stream()
        .filter(copy -> !taken.contains(copy) && !marks.files().contains(copy))
        .filter(
            copy ->
                Stream.iterate(
                        copy, above -> above != null && !file.startsWith(above), Path::getParent)
                    .limit(folderGone ? Long.MAX_VALUE : 1)
                    .anyMatch(was::isOlderThan))
        .max(
            Comparator.comparingInt((Path copy) -> commonEnd(file, copy))
                .thenComparing(Comparator.reverseOrder()));
  }

  private List<Path> having(Object sizeOrName) {
    if (bySizeOrName.isEmpty()) {
      listed.forEach(
          file ->
              List.<Object>of(file.bytes(), Disk.name(file.path()))
                  .forEach(
                      trait ->
                          bySizeOrName
                              .computeIfAbsent(trait, key -> new ArrayList<>())
                              .add(file.path())));
    }
    return bySizeOrName.getOrDefault(sizeOrName, List.of());
  }

  private static int commonEnd(Path a, Path b) {
    int same = 0;
    while (same < Math.min(a.getNameCount(), b.getNameCount())
        && a.getName(a.getNameCount() - 1 - same).equals(b.getName(b.getNameCount() - 1 - same))) {
      same++;
    }
    return same;
  }
}
