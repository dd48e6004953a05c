package dev.backlot.cli;

import dev.backlot.base.FolderScan;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file that a PATH on the command line stands for.
 *
 * @param shown as given, or the given folder joined with the path below it
 * @param below the path below the given folder, or the file's name
 * @param problem why it cannot be read, if the scan could tell
 */
record Source(String shown, Path file, Path below, @Nullable String problem) {

  /** Returns a given file itself, wanted or not, or a folder's wanted files in order of name. */
  static List<Source> expand(String given, Predicate<Path> wanted) {
    Path start;
    try {
      start = Path.of(given);
    } catch (InvalidPathException e) {
      return List.of(new Source(given, Path.of(""), Path.of(""), "This is not a valid path."));
    }
    if (given.isEmpty() || !Files.isDirectory(start)) {
      Path name = Objects.requireNonNullElse(start.getFileName(), start);
      return List.of(new Source(given, start, name, null));
    }
    String prefix =
        given.endsWith("/") || given.endsWith(File.separator) ? given : given + File.separator;
    List<Source> found = new ArrayList<>();
    FolderScan.scan(
        start,
        wanted,
        new FolderScan.Visitor() {
          @Override
          public void file(Path file, BasicFileAttributes attributes) {
            add(file, null);
          }

          @Override
          public void unreadable(Path path, String reason) {
            add(path, reason);
          }

          private void add(Path file, @Nullable String problem) {
            Path below = start.relativize(file);
            found.add(
                new Source(file.equals(start) ? given : prefix + below, file, below, problem));
          }
        });
    found.sort(Comparator.comparing(Source::below));
    return found;
  }

  /** Returns what all the PATHs stand for, and says so of a folder that holds nothing wanted. */
  static List<Source> expand(List<String> paths, Predicate<Path> wanted, Terminal terminal) {
    List<Source> all = new ArrayList<>();
    for (String path : paths) {
      if (!all.addAll(expand(path, wanted))) {
        terminal.message(path + " holds no assets.");
      }
    }
    return all;
  }

  /** Names another file as this one was named: from the current folder, or absolutely. */
  String show(Path absolute) {
    Path here = Path.of("").toAbsolutePath();
    boolean relative = !file.isAbsolute() && Objects.equals(here.getRoot(), absolute.getRoot());
    return (relative ? here.relativize(absolute) : absolute).toString();
  }
}
