package dev.backlot.takeout.files;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Which source each place in a destination is for. Letter case does not tell places apart, as on
 * many disks.
 */
public final class Claims {
  private final Map<String, Path> owners = new HashMap<>();
  private final Map<String, Integer> numbers = new HashMap<>();

  public static String renamed(Path below) {
    return "Another file has its name, so it is " + Disk.slashed(below) + ".";
  }

  public Optional<Path> owner(Path below) {
    return Optional.ofNullable(owners.get(CaseFold.of(below.toString())));
  }

  public void claim(Path below, Path source) {
    owners.putIfAbsent(CaseFold.of(below.toString()), source);
  }

  /** Claims this place or, if another source has it, one with a number in its name. */
  public Path claimFree(Path wanted, Path source) {
    Path below = wanted;
    while (owner(below).filter(other -> !other.equals(source)).isPresent()) {
      int number = numbers.merge(CaseFold.of(wanted.toString()), 2, (last, first) -> last + 1);
      below =
          wanted.resolveSibling(
              Disk.name(wanted).replaceFirst("(\\.[^.]*)?$", "-" + number + "$0"));
    }
    claim(below, source);
    return below;
  }
}
