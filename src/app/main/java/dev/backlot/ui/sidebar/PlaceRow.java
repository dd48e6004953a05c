package dev.backlot.ui.sidebar;

import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.Units;
import dev.backlot.catalog.scan.FolderTree;
import dev.backlot.workspace.library.Place;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/**
 * One row of the sidebar's tree.
 *
 * @param place null for a section's heading
 * @param folder whose subfolders are the rows below it
 */
record PlaceRow(
    @Nullable Place place,
    Ikon icon,
    String name,
    String figure,
    boolean away,
    @Nullable FolderTree folder) {
  static PlaceRow heading(String name) {
    return new PlaceRow(null, Feather.FOLDER, name, "", false, null);
  }

  static PlaceRow of(Path root, FolderTree folder) {
    return new PlaceRow(
        Place.folder(root, folder.path()),
        Disk.extension(Path.of(folder.name())).equals("zip") ? Feather.ARCHIVE : Feather.FOLDER,
        folder.name(),
        Units.count(folder.assets()),
        false,
        folder);
  }

  /** Returns what stays the same while its figure changes. */
  Object key() {
    return place == null ? name : place;
  }

  List<PlaceRow> children() {
    return folder == null || place == null
        ? List.of()
        : folder.children().stream().map(child -> of(place.root().orElseThrow(), child)).toList();
  }
}
