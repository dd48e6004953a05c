package dev.backlot.catalog.search;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.problems.Findings;
import dev.backlot.marks.Marks;
import java.util.function.Predicate;

/**
 * What a search knows of an asset beyond its entry.
 *
 * @param now in milliseconds since the epoch
 */
public record SearchContext(
    Marks marks,
    Predicate<CatalogEntry> unused,
    Predicate<CatalogEntry> duplicate,
    Predicate<CatalogEntry> loaded,
    long now) {
  /** Returns the context of a command, which has loaded nothing. */
  public static SearchContext of(Marks marks, Findings findings) {
    return new SearchContext(
        marks,
        findings::isUnused,
        findings::isDuplicate,
        entry -> false,
        System.currentTimeMillis());
  }
}
