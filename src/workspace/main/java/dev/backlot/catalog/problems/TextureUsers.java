package dev.backlot.catalog.problems;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.FolderScan;
import dev.backlot.base.Location;
import dev.backlot.base.OperatingSystem;
import dev.backlot.base.TileName;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.compiler.Reference;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What the models below one folder name, and where something that might name more cannot be read.
 */
final class TextureUsers implements FolderScan.Visitor {
  private final Path area;
  private final List<Path> models = new ArrayList<>();
  private final List<Path> engineFiles = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();
  private final Set<String> used = new HashSet<>();

  /**
   * The names of textures that were not found. An engine may take a file with another extension for
   * one.
   */
  private final Set<String> missingStems = new HashSet<>();

  private final Map<Path, String> unread = new TreeMap<>();

  TextureUsers(Path area, Map<Path, Facts> known, FactCache facts) {
    this.area = area;
    if (EngineFiles.projectAround(area).isPresent()) {
      noteEngine(area);
      return;
    }
    FolderScan.scan(
        area,
        name ->
            EngineFiles.mayBeOne(name)
                || AssetKind.of(name, facts.compiler()).equals(Optional.of(AssetKind.MODEL)),
        this);
    engineFiles.stream()
        .filter(EngineFiles::isOne)
        .map(Disk::parent)
        .distinct()
        .forEach(folder -> noteEngine(EngineFiles.projectAround(folder).orElse(area)));
    models.sort(null);
    for (int i = 0;
        i < models.size() && !unread.containsKey(area) && !Thread.currentThread().isInterrupted();
        i++) {
      Path model = models.get(i);
      add(
          model,
          Objects.requireNonNullElseGet(
              known.get(model), () -> facts.read(model, AssetKind.MODEL)));
    }
  }

  /** Takes a texture's real path. */
  boolean use(Path texture) {
    return used.contains(withoutTile(texture)) || missingStems.contains(stemOf(Disk.name(texture)));
  }

  /** Returns the folders whose textures may have further users, each with the reason. */
  Map<Path, String> unread() {
    return unread;
  }

  private void add(Path model, Facts facts) {
    if (facts instanceof Facts.Failed) {
      unreadable(model, "");
    }
    facts.files().stream()
        .filter(seen::add)
        .forEach(file -> used.add(withoutTile(Location.real(file))));
    for (Reference missing : facts.missing()) {
      // A name beyond ASCII may be that of a file here, in another encoding.
      if ((missing.kind() == Reference.Kind.SIDE_FILE || !missing.written().matches("\\p{ASCII}*"))
          && missing.outside() == null) {
        unread.putIfAbsent(
            area, Disk.portable(area, model) + " lacks \"" + missing.written() + "\".");
      }
      missingStems.add(stemOf(missing.written().replaceFirst("(?s).*[/\\\\]", "")));
    }
  }

  private static String stemOf(String name) {
    return CaseFold.of(Disk.stem(name));
  }

  /** One UDIM tile that is used speaks for the others. */
  private static String withoutTile(Path texture) {
    String name = Disk.name(texture);
    return Disk.parent(texture)
        + "/"
        + (name.matches(".*(10\\d\\d|u\\d+_v\\d+).*")
            ? TileName.withoutNumber(name.replace("1024", ""))
            : name);
  }

  private void noteEngine(Path project) {
    unread.putIfAbsent(project, "It holds a game engine's files, which Backlot does not read.");
  }

  @Override
  public void file(Path file, BasicFileAttributes attributes) {
    (EngineFiles.mayBeOne(file) ? engineFiles : models).add(file);
  }

  @Override
  public void unreadable(Path path, String reason) {
    unread.putIfAbsent(area, Disk.portable(area, path) + " cannot be read, and may use some.");
  }

  @Override
  public boolean entersZips() {
    return true;
  }

  /**
   * The home folder is too large to search, but for the models that have a texture folder there
   * beside or above them.
   */
  @Override
  public boolean enters(Path folder) {
    return !OperatingSystem.home().startsWith(area)
        || folder.getNameCount() <= area.getNameCount() + 1;
  }
}
