package dev.backlot.compiler.internal.build;

import dev.backlot.base.Disk;
import dev.backlot.base.FolderIndex;
import dev.backlot.base.OperatingSystem;
import dev.backlot.compiler.internal.resolve.InputStamps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds the files that a manifest's source stands for, in any letter case. */
final class Glob {
  private static final Pattern FIRST_WILD_NAME = Pattern.compile("[^/]*[*?\\[{].*", Pattern.DOTALL);

  /**
   * @param root the folder before the first wildcard
   * @param byExtension whether the source says what kind of file it means, as {@code *.txt} does
   */
  record Matches(Path root, List<Path> files, boolean byExtension) {}

  private Glob() {}

  /** A source is a file, a folder, or a pattern with {@code * ** ? [ ] { }}. */
  static Matches match(Path folder, String source, InputStamps inputs) throws IOException {
    String text = source.replace('\\', '/');
    try {
      Matcher wild = FIRST_WILD_NAME.matcher(text);
      boolean isPattern = wild.find();
      if (!isPattern
          || OperatingSystem.CURRENT != OperatingSystem.WINDOWS
          || !text.matches(".*[*?].*")) {
        Path plain = folder.resolve(text).normalize();
        Optional<Path> file = inputs.lookUp(plain);
        if (file.isPresent()) {
          return new Matches(Disk.parent(file.get()), List.of(file.get()), true);
        }
        if (!isPattern || Files.isDirectory(plain)) {
          return below(plain, "**", inputs);
        }
      }
      return below(
          folder.resolve(text.substring(0, wild.start())).normalize(), wild.group(), inputs);
    } catch (InvalidPathException | PatternSyntaxException e) {
      throw new IOException("it is not a valid path or pattern", e);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static Matches below(Path folder, String pattern, InputStamps inputs) throws IOException {
    Path root = inputs.lookUpFolder(folder).orElse(null);
    if (root == null) {
      return new Matches(folder, List.of(), false);
    }
    // As in other tools, "**/" also stands for no folder at all.
    String glob = FolderIndex.fold(pattern).replace("**/", "{**/,}");
    PathMatcher matcher = root.getFileSystem().getPathMatcher("glob:" + glob);
    int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    try (Stream<Path> all = Files.walk(root, depth, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files =
          all.filter(file -> !Disk.name(file).startsWith("._") && Files.isRegularFile(file))
              .filter(file -> matcher.matches(Path.of(FolderIndex.fold(root.relativize(file)))))
              .sorted()
              .toList();
      return new Matches(root, files, !pattern.endsWith("*"));
    }
  }
}
