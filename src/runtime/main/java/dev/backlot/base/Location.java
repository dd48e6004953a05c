package dev.backlot.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/**
 * Reads a path that may run through a zip or a Unity package, such as {@code
 * packs/Dungeon.zip/fbx/barrel.fbx}. Only this class knows that: to its callers a zip is a file
 * that can also be listed as a folder.
 */
public final class Location {
  private static final Set<String> ARCHIVES = Set.of("zip", "7z", "rar", "unitypackage");
  private static final Set<String> OPENED = Set.of("zip", "unitypackage");
  private static final Pattern ZIP_NAME =
      Pattern.compile("(?i)\\.(?:(?:zip|unitypackage)(?:[/\\\\]|$)|jar[/\\\\])");

  private Location() {}

  /** Returns the zip or Unity package on disk that a path is, or lies in. */
  public static Optional<Path> archiveOf(Path path) {
    if (!ZIP_NAME.matcher(path.toString()).find()
        || !path.getFileSystem().equals(FileSystems.getDefault())) {
      return Optional.empty();
    }
    Path above = Objects.requireNonNullElse(path.getRoot(), Path.of(""));
    for (Path name : path) {
      above = above.resolve(name);
      // A game's jar is no folder to browse, but the monitor may lead into one.
      String kind = Disk.extension(name);
      if ((OPENED.contains(kind) || (kind.equals("jar") && !above.equals(path)))
          && Files.isRegularFile(above)) {
        return Optional.of(above);
      }
    }
    return Optional.empty();
  }

  /** Tells by its names alone, and so on any thread, whether a path might lie in a zip. */
  public static boolean mayBePacked(Path path) {
    return ZIP_NAME.matcher(Disk.parent(path).toString()).find();
  }

  /** Tells whether a path lies in a zip, so that other programs cannot open it. */
  public static boolean isPacked(Path path) {
    return archiveOf(path).filter(zip -> !zip.equals(path)).isPresent();
  }

  /** Takes out ".." where the system cannot follow it, which is through a zip. */
  public static Path plain(Path path) {
    return isPacked(path) ? path.normalize() : path;
  }

  /** Returns where a path really is, with every link on the way to it, or to its zip, followed. */
  public static Path real(Path path) {
    return archiveOf(path)
        .map(zip -> Disk.real(zip).resolve(zip.relativize(path)).normalize())
        .orElseGet(() -> Disk.real(path));
  }

  /** Follows links. */
  public static BasicFileAttributes attributes(Path path) throws IOException {
    Path zip = archiveOf(path).orElse(path);
    return zip.equals(path)
        ? Files.readAttributes(path, BasicFileAttributes.class)
        : directory(zip).entry(path);
  }

  public static boolean isFile(Path path) {
    return isPacked(path)
        ? packed(path).filter(BasicFileAttributes::isRegularFile).isPresent()
        : Files.isRegularFile(path);
  }

  public static boolean isFolder(Path path) {
    return isPacked(path)
        ? packed(path).filter(BasicFileAttributes::isDirectory).isPresent()
        : Files.isDirectory(path) || archiveOf(path).isPresent();
  }

  public static boolean exists(Path path) {
    return isPacked(path) ? packed(path).isPresent() : Files.exists(path);
  }

  /** Returns a folder's entries, sorted; none if it cannot be read. Nothing is unpacked. */
  public static List<Path> list(Path folder) {
    try {
      return archiveOf(folder).isPresent()
          ? List.copyOf(listPacked(folder).keySet())
          : Disk.list(folder);
    } catch (IOException e) {
      return List.of();
    }
  }

  /** Lists a zip, or a folder in one. */
  static SortedMap<Path, BasicFileAttributes> listPacked(Path folder) throws IOException {
    return directory(
            archiveOf(folder).orElseThrow(() -> new NoSuchFileException(folder.toString())))
        .list(folder);
  }

  /** Returns the names in a zip that are no path below it, and so are left out. */
  static List<String> strayNames(Path zip) throws IOException {
    return directory(zip).strayNames();
  }

  /** Tells whether a path lies in a zip whose names are not all in UTF-8. */
  public static boolean isAmongOldNames(Path path) {
    try {
      return isPacked(path) && directory(archiveOf(path).orElseThrow()).hasOldNames;
    } catch (IOException e) {
      return false;
    }
  }

  /** Reading an entry fails as soon as it passes its stated size, or at its end if it is spoilt. */
  public static InputStream open(Path file) throws IOException {
    Path zip = archiveOf(file).orElse(file);
    return zip.equals(file) ? Files.newInputStream(file) : directory(zip).open(file);
  }

  /** Tells by its name whether a file holds others. */
  public static boolean isArchive(Path file) {
    return ARCHIVES.contains(Disk.extension(file));
  }

  /** Says why an archive cannot be browsed, and what to do; empty if it can be. */
  public static Optional<String> whyClosed(Path archive) {
    String kind = Disk.extension(archive);
    if (!OPENED.contains(kind)) {
      return Optional.of(
          "Backlot cannot look into a ."
              + kind
              + " archive. Unpack it, or pack it again as a zip.");
    } else if (isPacked(archive)) {
      return Optional.of(
          "This is an archive within an archive. Unpack the outer one, and Backlot can look into this.");
    }
    try {
      directory(archive);
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(Disk.explain(e));
    }
  }

  private static Optional<BasicFileAttributes> packed(Path path) {
    try {
      return Optional.of(attributes(path));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static ArchiveIndex directory(Path zip) throws IOException {
    try {
      return ArchiveIndex.of(zip);
    } catch (NoClassDefFoundError e) {
      throw new ZipException("Reading a zip needs org.apache.commons:commons-compress.");
    }
  }

  /** Returns the picture that Unity has made of an asset in a package, if there is one. */
  public static Optional<Path> previewOf(Path asset) {
    return archiveOf(asset)
        .filter(archive -> Disk.extension(archive).equals("unitypackage"))
        .map(archive -> asset.resolveSibling(UnityPackage.previewOf(Disk.name(asset))))
        .filter(Location::isFile);
  }
}
