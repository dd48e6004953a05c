package dev.backlot.ui.review;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.review.clips.Bones;
import dev.backlot.review.maps.MapSets;
import dev.backlot.workspace.library.LibraryView;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The files near an asset that go with it.
 *
 * @param maps the set of loose maps that a texture is one of, if any
 * @param clipFiles the files whose clips fit a character
 */
record Neighbours(List<Path> maps, List<Path> clipFiles) {
  static final Neighbours NONE = new Neighbours(List.of(), List.of());

  /** Looks through every catalog, so it is not for the FX thread. */
  static Neighbours of(CatalogEntry lead, LibraryView library) {
    Path folder = Disk.parent(lead.path());
    Stream<CatalogEntry> all =
        library.catalogs().values().stream()
            .flatMap(catalog -> catalog.contents().entries().stream());
    if (lead.kind() == AssetKind.TEXTURE) {
      Stream<Path> beside =
          all.filter(
                  entry ->
                      entry.kind() == AssetKind.TEXTURE && entry.folder().equals(lead.folder()))
              .map(CatalogEntry::path)
              .filter(file -> folder.equals(file.getParent()));
      return new Neighbours(
          MapSets.among(beside.distinct()).getOrDefault(lead.path(), List.of()), List.of());
    }
    if (!(lead.facts().orElse(null) instanceof Facts.OfModel character)
        || character.contents().bones() == 0
        || character.model().triangles() == 0) {
      return NONE;
    }
    // Packs keep Characters and Animations side by side.
    Path pack = Objects.requireNonNullElse(folder.getParent(), folder);
    return new Neighbours(
        List.of(),
        all.filter(
                entry ->
                    entry.facts().orElse(null) instanceof Facts.OfModel other
                        && !other.clips().isEmpty()
                        && !lead.formats().contains(entry)
                        && entry.path().startsWith(pack)
                        && Bones.fit(character.contents().skeleton(), other.contents().skeleton()))
            .sorted(CatalogEntry.BY_NAME)
            .map(CatalogEntry::path)
            .distinct()
            .toList());
  }
}
