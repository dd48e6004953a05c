package dev.backlot.cli;

import dev.backlot.base.Disk;
import dev.backlot.base.FolderScan;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Listing;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.workspace.stored.Setting;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
  static List<Source> expand(String given, Predicate<Path> wanted, boolean zips) {
    Path start;
    try {
      start = Location.plain(Path.of(given));
    } catch (InvalidPathException e) {
      return List.of(new Source(given, Path.of(""), Path.of(""), "This is not a valid path."));
    }
    // A zip is a file to a plug-in that takes zips.
    if (given.isEmpty()
        || !Location.isFolder(start)
        || (wanted.test(start) && Location.isFile(start))) {
      Path archive =
          Location.isArchive(start) && Location.isFile(start)
              ? start
              : Location.archiveOf(start).orElse(null);
      String problem =
          archive == null || (archive.equals(start) && wanted.test(start))
              ? null
              : Location.whyClosed(archive).orElse(null);
      return List.of(
          new Source(
              given, start, Objects.requireNonNullElse(start.getFileName(), start), problem));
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

          @Override
          public boolean entersZips() {
            return zips;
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

  /** Returns the PATHs that are valid, as absolute paths. */
  static List<Path> absolute(List<String> given) {
    return given.stream()
        .filter(Setting::isPath)
        .map(path -> Path.of(path).toAbsolutePath().normalize())
        .toList();
  }

  /** Says why it is not a file of the wanted kind, which has these words. */
  Optional<String> whyNot(Predicate<Path> wanted, String kind) {
    return Optional.ofNullable(
        problem != null
            ? problem
            : !Location.isFile(file)
                ? "The file does not exist."
                : wanted.test(file) ? null : "This is not " + kind + ".");
  }

  Path absolute() {
    return file.toAbsolutePath().normalize();
  }

  /** Returns it as a catalog would list it below the given folder. */
  CatalogEntry entry(HostCompiler compiler) {
    return new CatalogEntry(
        AssetFile.of(absolute(), AssetKind.of(file, compiler).orElse(AssetKind.MODEL)),
        new Listing(below.getParent() == null ? "" : Disk.slashed(Disk.parent(below))));
  }

  /** Names another file as this one was named: from the current folder, or absolutely. */
  String show(Path absolute) {
    Path here = Path.of("").toAbsolutePath();
    boolean relative = !file.isAbsolute() && Objects.equals(here.getRoot(), absolute.getRoot());
    return (relative ? here.relativize(absolute) : absolute).toString();
  }
}
