package dev.backlot.catalog.entry;

import dev.backlot.base.CaseFold;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** The assets directly in one folder. Changed only by the catalog's thread. */
public final class Listing {
  public static final Comparator<Listing> BY_PATH =
      Comparator.comparing((Listing listing) -> listing.sortKey).thenComparing(Listing::relative);

  private final String rootName;
  private final String relative;
  private final String folded;
  private final String sortKey;
  private final List<CatalogEntry> entries = new ArrayList<>();
  private boolean sorted = true;

  /** Whether {@link Formats#pair} has seen its entries as they are. */
  boolean paired;

  /** What it has in common with its siblings of other formats. */
  final String formatless;

  /** Makes one that lies in no root, or whose root's name is of no interest. */
  public Listing(String relative) {
    this("", relative);
  }

  public Listing(String rootName, String relative) {
    this.rootName = rootName;
    this.relative = relative;
    this.folded = CaseFold.of(relative) + "/";
    this.formatless = Formats.withoutFormats(folded);
    this.sortKey = Names.sortKey(folded);
  }

  public String relative() {
    return relative;
  }

  /** Returns it with the name of its root in front. */
  String inLibrary() {
    return rootName.isEmpty() || relative.isEmpty()
        ? rootName + relative
        : rootName + "/" + relative;
  }

  /** Returns it folded, and ending in a slash. */
  String folded() {
    return folded;
  }

  public void add(CatalogEntry entry) {
    entries.add(entry);
    sorted = false;
    paired = false;
  }

  public void removeIf(Predicate<CatalogEntry> gone) {
    paired &= !entries.removeIf(gone);
  }

  public List<CatalogEntry> entries() {
    if (!sorted) {
      entries.sort(CatalogEntry.BY_NAME);
      sorted = true;
    }
    return entries;
  }
}
