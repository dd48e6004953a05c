package dev.backlot.ui.browser;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds, for tiles that have the same name, the folder that tells each from the others. */
final class Namesakes {
  private Namesakes() {}

  static Map<CatalogEntry, String> of(List<CatalogEntry> listed) {
    Map<String, CatalogEntry> firsts = new HashMap<>();
    Map<String, List<CatalogEntry>> shared = new HashMap<>();
    for (CatalogEntry entry : listed) {
      CatalogEntry first = firsts.putIfAbsent(entry.foldedName(), entry);
      if (first != null) {
        shared
            .computeIfAbsent(entry.foldedName(), name -> new ArrayList<>(List.of(first)))
            .add(entry);
      }
    }
    Map<CatalogEntry, String> labels = new HashMap<>();
    shared.values().forEach(same -> label(same, labels));
    return labels;
  }

  /**
   * Takes each one's nearest folder that no other has at that height, or else all that is not
   * common.
   */
  private static void label(List<CatalogEntry> same, Map<CatalogEntry, String> labels) {
    Map<List<Object>, Integer> uses = new HashMap<>();
    Path common = Disk.parent(same.get(0).path());
    for (CatalogEntry entry : same) {
      Path folder = Disk.parent(entry.path());
      for (int i = 0; i < folder.getNameCount(); i++) {
        uses.merge(List.of(folder.getNameCount() - i, folder.getName(i)), 1, Integer::sum);
      }
      while (!folder.startsWith(common) && common.getParent() != null) {
        common = Disk.parent(common);
      }
    }
    for (CatalogEntry entry : same) {
      Path folder = Disk.parent(entry.path());
      String label = folder.equals(common) ? Disk.name(folder) : Disk.portable(common, folder);
      for (int i = common.getNameCount(); i < folder.getNameCount(); i++) {
        label =
            uses.getOrDefault(List.of(folder.getNameCount() - i, folder.getName(i)), 0) == 1
                ? folder.getName(i).toString()
                : label;
      }
      labels.put(entry, label);
    }
  }
}
