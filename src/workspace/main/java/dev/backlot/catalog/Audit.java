package dev.backlot.catalog;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.appearance.Appearances;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.MapSizes;
import dev.backlot.catalog.problems.DuplicateFinder;
import dev.backlot.catalog.problems.Findings;
import dev.backlot.catalog.problems.UnusedTextures;
import dev.backlot.catalog.references.ProjectIndex;
import dev.backlot.catalog.search.Query;
import dev.backlot.catalog.search.SearchContext;
import dev.backlot.catalog.search.Twins;
import dev.backlot.catalog.words.Vocabulary;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.marks.Marks;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads a list of files and finds what is wrong with them, once, by the caller's own threads. */
public final class Audit {
  private final List<CatalogEntry> entries;
  private final FactCache facts;
  private final MapSizes sizes;
  private final DuplicateFinder digests;
  private final Appearances appearances;

  /** Takes files by their absolute paths; one that is given twice counts once. */
  public Audit(List<CatalogEntry> files, HostCompiler compiler) {
    Set<Path> seen = new HashSet<>();
    entries = files.stream().filter(file -> seen.add(file.path())).toList();
    facts = new FactCache(compiler);
    sizes = new MapSizes(facts);
    appearances = new Appearances(compiler);
    digests = new DuplicateFinder(compiler.cache());
  }

  public List<CatalogEntry> entries() {
    return entries;
  }

  /** Reads one entry's facts. Several threads may do so at once. */
  public Facts read(CatalogEntry entry) {
    int revision = entry.revision();
    Facts known = entry.facts().orElseGet(() -> facts.read(entry.path(), entry.kind()));
    if (!Thread.currentThread().isInterrupted()) {
      entry.learn(known, revision);
      entry.weigh(sizes);
    }
    return known;
  }

  /** Like {@link #read}, and also finds what it looks like if one of these searches needs that. */
  public Facts read(CatalogEntry entry, List<Query> searches) {
    Facts known = read(entry);
    if (searches.stream().anyMatch(Query::usesAppearance)) {
      entry.describe(appearances);
    }
    return known;
  }

  /** Returns what a search knows of these files, once they have been read. */
  public SearchContext context(Marks marks, Findings findings) {
    return new SearchContext(
        marks,
        new Vocabulary(),
        findings::isUnused,
        findings::isDuplicate,
        entry -> false,
        Twins.among(entries),
        appearances::of,
        Path.of("").toAbsolutePath(),
        System.currentTimeMillis());
  }

  /**
   * Judges which textures are unused, by the models in and around the folders, zips and files that
   * were given.
   */
  public UnusedTextures unused(List<Path> given, Marks marks) {
    return UnusedTextures.among(
            entries,
            given.stream()
                .map(path -> Location.isFolder(path) ? path : Disk.parent(path))
                .distinct()
                .map(root -> UnusedTextures.indexAround(root, facts.compiler()))
                .collect(
                    Collectors.toMap(
                        ProjectIndex::area, index -> index, (first, same) -> first, TreeMap::new))
                .values(),
            facts)
        .without(marks::isTried);
  }

  /** Looks for duplicates, and puts together what has been read, naming other files as told. */
  public Findings findings(UnusedTextures unused, Function<CatalogEntry, String> names) {
    DuplicateFinder.wanting(entries).forEach(digests::digest);
    return new Findings(entries, List.of(), unused, names);
  }
}
