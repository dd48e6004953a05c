package dev.backlot.catalog.search;

import dev.backlot.catalog.appearance.Appearance;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.words.Vocabulary;
import dev.backlot.marks.Marks;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a search knows of an asset beyond its entry.
 *
 * @param appearances of any file, which may take compiling it
 * @param folder where the path of a {@code like:} term starts
 * @param now in milliseconds since the epoch
 */
public record SearchContext(
    Marks marks,
    Vocabulary vocabulary,
    Predicate<CatalogEntry> unused,
    Predicate<CatalogEntry> duplicate,
    Predicate<CatalogEntry> loaded,
    Twins twins,
    Function<Path, Appearance> appearances,
    Path folder,
    long now) {
  /** Returns one in which a search can be read, before anything is known of the assets. */
  public static SearchContext of(Marks marks) {
    return new SearchContext(
        marks,
        new Vocabulary(),
        entry -> false,
        entry -> false,
        entry -> false,
        Twins.NONE,
        file -> new Appearance.Unknown(),
        Path.of("").toAbsolutePath(),
        System.currentTimeMillis());
  }
}
