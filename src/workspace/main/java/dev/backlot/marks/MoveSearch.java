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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
  private final Map<List<Object>, Copies> copies = new HashMap<>();
  private final Map<Path, Long> arrivals = new HashMap<>();

  /** The marked files that are not as they were last seen, and what they were like. */
  private final Map<Path, FileIdentity> changed = new TreeMap<>();

  private final Map<String, Path> byKey = new HashMap<>();
  private final Set<Object> keyed = new HashSet<>();

  MoveSearch(
      Marks marks,
      Collection<MarkFollower.Listed> listed,
      Collection<Path> away,
      Function<Path, String> digests) {
    this.marks = marks;
    this.listed = new ArrayList<>(listed);
    this.away = away;
    this.digests = digests;
  }

  static Mark originRow(Path copy) {
    return new Mark(Mark.Kind.FILE, "origin", copy);
  }

  Map<Path, Path> run() {
    Set<Path> unlisted = new HashSet<>(marks.files());
    listed.stream()
        .map(MarkFollower.Listed::path)
        .filter(unlisted::remove)
        .forEach(
            file -> MarkFollower.identity(marks, file).ifPresent(was -> checkPresent(file, was)));
    addNeighbours(unlisted);
    List<Path> replaced = List.copyOf(changed.keySet());
    unlisted.stream()
        .filter(file -> !Location.exists(file))
        .forEach(
            file -> MarkFollower.identity(marks, file).ifPresent(was -> changed.put(file, was)));
    Set<String> displacedDigests =
        changed.values().stream()
            .filter(FileIdentity::hasDigest)
            .map(FileIdentity::digest)
            .collect(Collectors.toSet());
    Map<Path, FileIdentity> lost = new TreeMap<>(changed);
    for (Path file : replaced) {
      FileIdentity was = Objects.requireNonNull(changed.get(file));
      String digest = digests.apply(file);
      if (digest.equals(was.digest())) {
        lost.remove(file);
      } else if (!displacedDigests.contains(digest)) {
        lost.remove(file);
        sameOnDisk(file, was)
            .filter(found -> !isSavedOver(file, was, found))
            .ifPresent(found -> move(file, found));
      }
    }
    lost.forEach((file, was) -> sameOnDisk(file, was).ifPresent(found -> move(file, found)));
    // Namesakes first, so that no other file takes one's place.
    List<Path> inOrder =
        lost.keySet().stream()
            .sorted(Comparator.comparingLong(file -> Objects.requireNonNull(lost.get(file)).seen()))
            .toList();
    for (int leastNames = 1; leastNames >= 0; leastNames--) {
      for (Path file : inOrder) {
        if (!moves.containsKey(file)) {
          findCopy(file, Objects.requireNonNull(lost.get(file)), leastNames);
        }
      }
    }
    return moves;
  }

  /** A command may be given one file of two that have been swapped, and must not lose the other. */
  private void addNeighbours(Set<Path> unlisted) {
    if (changed.isEmpty()) {
      return;
    }
    Set<Path> known = listed.stream().map(MarkFollower.Listed::path).collect(Collectors.toSet());
    Set<String> kinds = changed.keySet().stream().map(Disk::extension).collect(Collectors.toSet());
    List<Path> others =
        Stream.concat(
                unlisted.stream(),
                changed.keySet().stream()
                    .map(Disk::parent)
                    .distinct()
                    .flatMap(folder -> Location.list(folder).stream())
                    .filter(file -> kinds.contains(Disk.extension(file))))
            .filter(known::add)
            .toList();
    for (Path file : others) {
      FileIdentity.of(file)
          .ifPresent(
              now -> {
                listed.add(new MarkFollower.Listed(file, now.bytes(), now.modified()));
                MarkFollower.identity(marks, file).ifPresent(was -> checkPresent(file, was));
              });
    }
  }

  private void checkPresent(Path file, FileIdentity was) {
    String[] origin = marks.rows.getOrDefault(originRow(file), "").split(" ", 2);
    if (origin.length == 2 && isBack(Path.of(origin[1]), Long.parseLong(origin[0]), was)) {
      move(file, Path.of(origin[1]));
    } else if (FileIdentity.of(file).filter(now -> !was.isUnchanged(now)).isPresent()) {
      changed.put(file, was);
    }
  }

  /**
   * A program that saves may keep the old file under a name like its own. The marks stay with the
   * new one.
   */
  private static boolean isSavedOver(Path file, FileIdentity was, Path old) {
    return FileIdentity.of(file).filter(now -> now.modified() >= was.seen()).isPresent()
        && Disk.name(old).contains(Disk.stem(Disk.name(file)));
  }

  private boolean isBack(Path origin, long left, FileIdentity was) {
    return !marks.files().contains(origin)
        && Location.isFile(origin)
        && (System.currentTimeMillis() - left < LONGEST_SAVE_MILLIS
            || digests.apply(origin).equals(was.digest()));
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
                (Disk.name(found).equals(Disk.name(file)) && was.saw(found))
                    || (was.hasDigest()
                        ? digests.apply(found).equals(was.digest())
                        : FileIdentity.of(found).filter(was::isUnchanged).isPresent()));
  }

  /** A twin that was there all along is another asset. Of the rest, the most like in name wins. */
  private void findCopy(Path file, FileIdentity was, int leastNames) {
    if (!was.hasDigest() || away.stream().anyMatch(file::startsWith)) {
      return;
    }
    // Renaming a folder leaves no trace on the files in it.
    boolean folderGone = !Location.exists(Disk.parent(file));
    copies
        .computeIfAbsent(
            List.of(was.digest(), folderGone),
            key ->
                new Copies(
                    bySizeAndDigest
                        .computeIfAbsent(
                            was.bytes(),
                            size -> having(size).stream().collect(Collectors.groupingBy(digests)))
                        .getOrDefault(was.digest(), List.of())))
        .take(
            file,
            leastNames,
            copy ->
                !taken.contains(copy)
                    && (!marks.files().contains(copy) || changed.containsKey(copy))
                    && Stream.iterate(
                            copy,
                            above -> above != null && !file.startsWith(above),
                            Path::getParent)
                        .limit(folderGone ? Long.MAX_VALUE : 1)
                        .anyMatch(
                            above ->
                                arrivals.computeIfAbsent(above, FileIdentity::arrival)
                                    >= was.seen()))
        .ifPresent(
            copy -> {
              move(file, copy);
              origins.put(copy, System.currentTimeMillis() + " " + file);
            });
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
}
