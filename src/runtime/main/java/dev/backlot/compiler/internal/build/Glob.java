package dev.backlot.compiler.internal.build;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.FolderScan;
import dev.backlot.base.Location;
import dev.backlot.base.OperatingSystem;
import dev.backlot.compiler.resolve.InputStamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a manifest's source stands for, in any letter case. */
final class Glob {
  private static final Pattern FIRST_WILD_NAME = Pattern.compile("[^/]*[*?\\[{].*", Pattern.DOTALL);

  /**
   * @param root the folder before the first wildcard
   * @param byExtension whether the source says what kind of file it means, as {@code *.txt} does
   */
  record Matches(Path root, List<Path> files, boolean byExtension, List<Path> searched) {}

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
          return new Matches(Disk.parent(file.get()), List.of(file.get()), true, List.of());
        }
        if (!isPattern || Location.isFolder(plain)) {
          return below(plain, "**", inputs);
        }
      }
      return below(
          folder.resolve(text.substring(0, wild.start())).normalize(), wild.group(), inputs);
    } catch (InvalidPathException | PatternSyntaxException e) {
      throw new IOException("it is not a valid path or pattern", e);
    }
  }

  private static Matches below(Path folder, String pattern, InputStamps inputs) throws IOException {
    Path root = inputs.lookUpFolder(folder).orElse(null);
    if (root == null) {
      return new Matches(folder, List.of(), false, List.of(folder));
    }
    // As in other tools, "**/" also stands for no folder at all.
    String glob = CaseFold.of(pattern).replace("**/", "{**/,}");
    PathMatcher matcher = root.getFileSystem().getPathMatcher("glob:" + glob);
    int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    List<Path> files = new ArrayList<>();
    List<String> unreadable = new ArrayList<>();
    Queue<Path> searched = new ConcurrentLinkedQueue<>();
    FolderScan.scan(
        root,
        name -> true,
        new FolderScan.Visitor() {
          @Override
          public void file(Path file, BasicFileAttributes attributes) {
            if (matcher.matches(Path.of(CaseFold.of(root.relativize(file))))) {
              files.add(file);
            }
          }

          @Override
          public void unreadable(Path path, String reason) {
            if (Files.isDirectory(path)) {
              unreadable.add(path + " cannot be listed");
            }
          }

          @Override
          public boolean enters(Path below) {
            return below.getNameCount() - root.getNameCount() < depth;
          }

          @Override
          public void folder(Path listed) {
            searched.add(listed);
          }

          @Override
          public boolean wantsAliases() {
            return true;
          }
        });
    if (!unreadable.isEmpty()) {
      throw new IOException(unreadable.get(0));
    }
    files.sort(null);
    return new Matches(root, files, !pattern.endsWith("*"), List.copyOf(searched));
  }
}
