package dev.backlot.marks;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The files that have the same bytes, from which lost files take the one that is most like them in
 * name.
 */
final class Copies {
  /** By each ending of their paths, the empty one too. */
  private final Map<String, Deque<Path>> byEnding = new HashMap<>();

  Copies(List<Path> files) {
    files.stream()
        .sorted()
        .forEach(
            file -> {
              for (int names = 0; names <= file.getNameCount(); names++) {
                byEnding.computeIfAbsent(ending(file, names), key -> new ArrayDeque<>()).add(file);
              }
            });
  }

  /**
   * Returns the best of those whose paths end in at least so many of the lost file's names. One
   * that the test refuses is not offered again, which keeps the work in proportion to the files.
   */
  Optional<Path> take(Path lost, int leastNames, Predicate<Path> isFree) {
    for (int names = lost.getNameCount(); names >= leastNames; names--) {
      for (Deque<Path> alike = byEnding.get(ending(lost, names));
          alike != null && !alike.isEmpty(); ) {
        Path copy = alike.remove();
        if (isFree.test(copy)) {
          return Optional.of(copy);
        }
      }
    }
    return Optional.empty();
  }

  private static String ending(Path file, int names) {
    return names == 0
        ? ""
        : file.subpath(file.getNameCount() - names, file.getNameCount()).toString();
  }
}
