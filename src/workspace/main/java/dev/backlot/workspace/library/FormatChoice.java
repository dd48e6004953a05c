package dev.backlot.workspace.library;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.marks.FileMarks;
import dev.backlot.marks.Marks;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which file stands for a model that comes in several formats.
 *
 * @param merged false if each file has a tile of its own
 * @param picked files that the user has asked for by name, which go before the preferred format
 */
public record FormatChoice(boolean merged, String preferred, Set<Path> picked) {
  /** Tells whether an entry is the one to show, of those of its formats that are listed. */
  boolean shows(CatalogEntry entry, Predicate<CatalogEntry> listed) {
    if (!merged || !entry.hasOtherFormats()) {
      return true;
    }
    CatalogEntry best = null;
    for (CatalogEntry format : entry.formats()) {
      if ((best == null || rank(format) < rank(best)) && (format == entry || listed.test(format))) {
        best = format;
      }
    }
    return best == entry;
  }

  private int rank(CatalogEntry entry) {
    return picked.contains(entry.path()) ? 0 : entry.format().equals(preferred) ? 1 : 2;
  }

  /** Returns the files that an entry's tile stands for. */
  public List<CatalogEntry> files(CatalogEntry entry) {
    return merged ? entry.formats() : List.of(entry);
  }

  /** Returns the marks of all the files that an entry's tile stands for. */
  public FileMarks marks(CatalogEntry entry, Marks all) {
    return files(entry).stream()
        .map(file -> all.of(file.path()))
        .reduce(FileMarks::and)
        .orElseThrow();
  }

  /** Returns this choice with one file put before its other formats. */
  public FormatChoice picking(CatalogEntry entry) {
    Set<Path> next = new HashSet<>(picked);
    entry.formats().forEach(format -> next.remove(format.path()));
    next.add(entry.path());
    return new FormatChoice(merged, preferred, next);
  }
}
