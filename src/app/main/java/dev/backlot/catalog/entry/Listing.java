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

  private final String relative;
  private final String folded;
  private final String sortKey;
  private final List<CatalogEntry> entries = new ArrayList<>();
  private boolean sorted = true;

  public Listing(String relative) {
    this.relative = relative;
    this.folded = CaseFold.of(relative) + "/";
    this.sortKey = Names.sortKey(folded);
  }

  public String relative() {
    return relative;
  }

  /** Returns it folded, and ending in a slash. */
  String folded() {
    return folded;
  }

  public void add(CatalogEntry entry) {
    entries.add(entry);
    sorted = false;
  }

  public void removeIf(Predicate<CatalogEntry> gone) {
    entries.removeIf(gone);
  }

  public List<CatalogEntry> entries() {
    if (!sorted) {
      entries.sort(CatalogEntry.BY_NAME);
      sorted = true;
    }
    return entries;
  }
}
