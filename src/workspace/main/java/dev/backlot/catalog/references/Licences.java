package dev.backlot.catalog.references;

import dev.backlot.base.Disk;
import dev.backlot.base.FolderScan;
import dev.backlot.base.Location;
import dev.backlot.compiler.resolve.Reach;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the licence file of the pack that an asset belongs to. */
public final class Licences {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(.*[-_ ])?(licen[cs]es?|copying|eula)([-_ .].*)?(\\.(txt|md|rtf|pdf|html?))|licen[cs]e|copying");

  private final Reach reach;
  private final Map<Path, Optional<Path>> byFolder = new HashMap<>();

  /** It remembers the folders that it has listed, so make one for each job. */
  public Licences(Reach reach) {
    this.reach = reach;
  }

  /** Returns the nearest one above an asset, within its archive and its reach. */
  public Optional<Path> of(Path asset) {
    Path folder = Disk.parent(asset);
    Path top =
        Location.archiveOf(asset)
            .or(() -> EngineFiles.projectAround(folder))
            .or(() -> reach.givenAround(folder))
            .orElse(folder);
    return Stream.iterate(folder, at -> at != null && at.startsWith(top), Path::getParent)
        .flatMap(at -> byFolder.computeIfAbsent(at, Licences::in).stream())
        .findFirst()
        .filter(file -> reach.holds(asset, file));
  }

  private static Optional<Path> in(Path folder) {
    return Location.list(folder).stream()
        .filter(
            file ->
                NAME.matcher(Disk.name(file)).matches()
                    && !FolderScan.ignored(file)
                    && Location.isFile(file))
        .min(Comparator.comparingInt(file -> Disk.name(file).length()));
  }

  /** Returns the start of a licence that is plain text. */
  public static Optional<String> text(Path licence) {
    try (InputStream in = Location.open(licence)) {
      return Optional.of(
              new String(in.readNBytes(16 << 10), StandardCharsets.UTF_8)
                  .replace("\uFEFF", "")
                  .strip())
          .filter(text -> !Disk.extension(licence).matches("rtf|pdf|html?"));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
