package dev.backlot.catalog.problems;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.Location;
import dev.backlot.base.TileName;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.references.ProjectIndex;
import dev.backlot.compiler.Reference;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What the models of one index name, and where something that might name more cannot be read. */
final class TextureUsers {
  private final Path area;
  private final Set<Path> seen = new HashSet<>();
  private final Set<String> used = new HashSet<>();

  /**
   * The names of textures that were not found. An engine may take a file with another extension for
   * one.
   */
  private final Set<String> missingStems = new HashSet<>();

  private final Map<Path, String> unread;

  TextureUsers(ProjectIndex index, Map<Path, Facts> known, FactCache facts) {
    area = index.area();
    unread = index.doubts();
    for (Path model : index.models()) {
      if (!unread.containsKey(area) && !Thread.currentThread().isInterrupted()) {
        add(
            model,
            Objects.requireNonNullElseGet(
                known.get(model), () -> facts.read(model, AssetKind.MODEL)));
      }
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
      unread.putIfAbsent(area, Disk.portable(area, model) + " cannot be read, and may use some.");
    }
    facts.files().stream()
        .filter(file -> !EngineProject.isSidecar(file) && seen.add(file))
        .forEach(file -> used.add(withoutTile(Location.real(file))));
    for (Reference missing : facts.missing()) {
      // What an engine's project lacks uses nothing in it. A name beyond ASCII may be that of a
      // file here, in another encoding.
      boolean mayBeElsewhere =
          missing.kind() == Reference.Kind.SIDE_FILE
              && !missing.written().matches("(?s)(guid:|uid://|res://).*");
      if ((mayBeElsewhere || !missing.written().matches("\\p{ASCII}*"))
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
}
