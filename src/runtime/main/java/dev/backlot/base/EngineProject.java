package dev.backlot.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How Unity and Godot lay out a project, and where a file's id is declared. */
public final class EngineProject {
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?m)^guid: *(\\p{XDigit}{32})|^(?:.{0,3}\\[gd_(?:scene|resource) [^\\n]*)?uid=\"(uid://\\w+)\"");
  private static final Set<String> DECLARING = Set.of("meta", "import", "tscn", "tres");

  /** The engines' own files, which name others by id or from the project's root. */
  private static final Set<String> OWN = Set.of("prefab", "unity", "mat", "tscn", "tres");

  private EngineProject() {}

  /** Tells whether a file holds an engine's settings for the file that it is named after. */
  public static boolean isSidecar(Path file) {
    String extension = Disk.extension(file);
    return extension.equals("meta") || extension.equals("import");
  }

  /** Tells whether a file is a prefab, a scene or a material. */
  public static boolean isOwnFile(Path file) {
    return OWN.contains(Disk.extension(file));
  }

  /** Returns the file that a sidecar describes, or else the file itself. */
  public static Path described(Path file) {
    return isSidecar(file) ? file.resolveSibling(Disk.stem(Disk.name(file))) : file;
  }

  public static boolean declaresAnId(Path file) {
    return DECLARING.contains(Disk.extension(file));
  }

  /** Returns the id that a file declares, as {@code guid:...} or {@code uid://...}. */
  public static Optional<String> declaredId(Path file) {
    try (InputStream in = Location.open(file)) {
      return declaredId(new String(in.readNBytes(1024), ISO_8859_1));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Takes the start of a file that declares an id. */
  public static Optional<String> declaredId(CharSequence start) {
    Matcher id = DECLARATION.matcher(start);
    return !id.find()
        ? Optional.empty()
        : Optional.of(
            id.group(1) == null ? id.group(2) : "guid:" + id.group(1).toLowerCase(Locale.ROOT));
  }

  /** Tells whether a folder is one that Unity fills by itself. */
  public static boolean isCache(Path folder) {
    String name = Disk.name(folder);
    return (name.equals("Library") || name.equals("Temp"))
        && (Files.isDirectory(folder.resolveSibling("ProjectSettings"))
            || Files.isDirectory(folder.resolve("ScriptAssemblies")));
  }

  /** Returns the folder of project.godot at or above this one. */
  public static Optional<Path> godotRoot(Path folder) {
    return upFrom(folder).filter(at -> Location.isFile(at.resolve("project.godot"))).findFirst();
  }

  /**
   * Returns the folder within which the GUIDs of a folder's files hold: the project's, or its
   * Assets if that is all there is, or an archive, or the top of a part that was taken out with its
   * .meta files.
   */
  public static Optional<Path> unityRoot(Path folder) {
    return upFrom(folder)
        .filter(at -> Location.isFolder(at.resolve("ProjectSettings")))
        .findFirst()
        .or(() -> Location.archiveOf(folder))
        .or(
            () ->
                upFrom(folder)
                    .filter(at -> Disk.name(at).equals("Assets") && hasMetaFiles(at, folder))
                    .reduce((inner, outer) -> outer))
        .or(
            () ->
                upFrom(folder)
                    .filter(at -> !Location.isFile(Path.of(at + ".meta")))
                    .findFirst()
                    .filter(at -> !at.equals(folder)));
  }

  /**
   * Any folder may be called Assets. Unity's has a .meta for what is in it, or for what is below.
   */
  private static boolean hasMetaFiles(Path assets, Path folder) {
    return Stream.of(assets, folder)
        .flatMap(at -> Location.list(at).stream())
        .anyMatch(file -> Disk.extension(file).equals("meta"));
  }

  /** Stops short of the home folder, and at the top of an archive. */
  public static Stream<Path> upFrom(Path folder) {
    Path archive = Location.archiveOf(folder).orElse(null);
    return Stream.iterate(
        folder,
        at ->
            at != null
                && at.getParent() != null
                && !OperatingSystem.home().startsWith(at)
                && (archive == null || at.startsWith(archive)),
        Path::getParent);
  }
}
