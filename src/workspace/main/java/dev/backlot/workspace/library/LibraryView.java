package dev.backlot.workspace.library;

import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.appearance.Appearances;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.problems.Findings;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.catalog.search.Budget;
import dev.backlot.catalog.search.Completions;
import dev.backlot.catalog.search.Query;
import dev.backlot.catalog.search.Ranking;
import dev.backlot.catalog.search.SearchContext;
import dev.backlot.catalog.search.Twins;
import dev.backlot.catalog.words.Vocabulary;
import dev.backlot.marks.FileMarks;
import dev.backlot.marks.Mark;
import dev.backlot.marks.Marks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The library at one moment, to be searched on any thread.
 *
 * @param catalogs those of the roots, and of the folder that is open
 * @param loose marked files and groups' members that lie in none of them
 * @param groups the files of each group that is held
 */
public record LibraryView(
    Marks marks,
    Map<Path, Catalog> catalogs,
    Map<Path, CatalogEntry> loose,
    Map<String, Set<Path>> groups,
    Twins twins,
    Vocabulary vocabulary,
    Appearances appearances) {
  /**
   * What a search has found.
   *
   * @param inPlace how many tiles the place has with no search
   * @param absent how many of the place's marked files are not there now
   */
  public record Found(Ranking.Results results, int inPlace, int absent, Query typed, Query saved) {
    public List<Query> queries() {
      return List.of(typed, saved);
    }
  }

  private static final int PART = 5000;

  /** What a search makes of some of the entries. */
  private record Matches(Ranking found, int files, int tiles) {
    static Matches of(
        List<CatalogEntry> entries,
        Predicate<CatalogEntry> inPlace,
        Query typed,
        FormatChoice formats) {
      Ranking found = new Ranking(typed, true);
      BiPredicate<CatalogEntry, Predicate<CatalogEntry>> standsFor =
          (entry, test) -> inPlace.test(entry) && formats.shows(entry, inPlace.and(test));
      int files = 0;
      int tiles = 0;
      for (Object each : entries.toArray()) {
        CatalogEntry entry = (CatalogEntry) each;
        if (inPlace.test(entry) && !entry.isBlank()) {
          files++;
          tiles += !entry.hasOtherFormats() || formats.shows(entry, inPlace) ? 1 : 0;
          found.offer(entry, standsFor);
        }
      }
      return new Matches(found, files, tiles);
    }
  }

  /** Returns the catalogs that a place's assets come from. One inside another is left out. */
  public List<Catalog> catalogsOf(Place place) {
    List<Path> roots =
        switch (place.kind()) {
          case NOWHERE -> List.of();
          case FOLDER -> place.root().stream().toList();
          case EVERYTHING -> marks.roots();
          default -> List.copyOf(catalogs.keySet());
        };
    return roots.stream()
        .filter(
            root ->
                roots.stream().noneMatch(other -> !other.equals(root) && root.startsWith(other)))
        .flatMap(root -> Stream.ofNullable(catalogs.get(root)))
        .toList();
  }

  /** Finds a file as a place would list it, or else wherever it is known. */
  public Optional<CatalogEntry> find(Path file, Place place) {
    return Stream.concat(catalogsOf(place).stream(), catalogs.values().stream())
        .flatMap(catalog -> catalog.find(file).stream())
        .findFirst()
        .or(() -> Optional.ofNullable(loose.get(file)));
  }

  /** Returns the files, in any root or in a project around one, that refer to a file. */
  public List<Path> usersOf(Path file) {
    return catalogsOf(Place.FAVOURITES).stream()
        .flatMap(
            catalog ->
                Stream.concat(
                    catalog.findings().usersOf(file).stream().map(CatalogEntry::path),
                    catalog.project().stream().flatMap(project -> project.usersOf(file).stream())))
        .distinct()
        .toList();
  }

  /** Returns the files that one of an engine's names, drawn or not. */
  public List<Path> namedBy(Path file) {
    return catalogsOf(Place.FAVOURITES).stream()
        .flatMap(catalog -> catalog.project().stream())
        .flatMap(project -> project.namedBy(file).stream())
        .distinct()
        .toList();
  }

  /** Returns a place's problems, errors first. What a model in another root uses is not unused. */
  public List<Problem> problemsOf(Place place) {
    List<Budget> budgets = budgets();
    return catalogsOf(place).stream()
        .flatMap(
            catalog ->
                Stream.concat(
                    catalog.findings().problems().stream(),
                    budgets.stream()
                        .flatMap(budget -> budget.problemsIn(catalog.contents().entries()))))
        .filter(problem -> problem.kind() != Problem.Kind.UNUSED || !isUsed(problem.path()))
        .sorted(Comparator.comparing(Problem::kind))
        .toList();
  }

  public List<Budget> budgets() {
    return Budget.saved(context(Place.NOWHERE, entry -> false));
  }

  /** Returns ways to finish the search that is being typed in a place. */
  public List<String> completions(Place place, String text) {
    return Completions.of(
        text,
        catalogsOf(place).stream()
            .flatMap(catalog -> catalog.contents().entries().stream())
            .filter(entry -> entry.isWithin(place.below())),
        context(place, entry -> false));
  }

  /** Reads the dictionary, and the words of a place's assets, so that the first search need not. */
  public void warmUp(Place place) {
    catalogsOf(place)
        .forEach(
            catalog ->
                catalog.contents().entries().forEach(entry -> entry.words(vocabulary, marks)));
    vocabulary.warmUp();
  }

  private SearchContext context(Place place, Predicate<CatalogEntry> loaded) {
    return new SearchContext(
        marks,
        vocabulary,
        entry ->
            entry.kind() == AssetKind.TEXTURE
                && inAnyCatalog(findings -> findings.isUnused(entry))
                && !isUsed(entry.path()),
        entry -> entry.digest() != null && inAnyCatalog(findings -> findings.isDuplicate(entry)),
        loaded,
        twins,
        appearances::of,
        place.root().orElseGet(() -> Path.of("").toAbsolutePath()),
        System.currentTimeMillis());
  }

  private boolean isUsed(Path file) {
    return marks.isTried(file)
        || (catalogs.size() > 1 && inAnyCatalog(findings -> !findings.usersOf(file).isEmpty()));
  }

  private boolean inAnyCatalog(Predicate<Findings> test) {
    for (Catalog catalog : catalogs.values()) {
      if (test.test(catalog.findings())) {
        return true;
      }
    }
    return false;
  }

  public Found search(
      Place place, String text, FormatChoice formats, Predicate<CatalogEntry> loaded) {
    SearchContext context = context(place, loaded);
    Query saved =
        new Query(
            place.kind() == Place.Kind.SEARCH ? marks.query(place.name()).orElse("") : "", context);
    // What is typed under Problems narrows those. Any asset can be selected from there.
    Query typed = new Query(place.kind() == Place.Kind.PROBLEMS ? "" : text, context);
    Set<Path> members = groups.getOrDefault(place.name(), Set.of());
    Mark.Kind mark = place.mark().filter(kind -> kind != Mark.Kind.SEARCH).orElse(null);
    Predicate<CatalogEntry> inPlace =
        mark != null
            ? entry -> entry.marks(marks).has(mark, place.name())
            : switch (place.kind()) {
              case SEARCH -> entry -> true;
              case GROUP -> entry -> members.contains(entry.path());
              default -> entry -> entry.isWithin(place.below());
            };

    List<List<CatalogEntry>> lists = new ArrayList<>();
    for (Catalog catalog : catalogsOf(place)) {
      lists.add(catalog.contents().entries());
    }
    lists.add(
        loose.values().stream()
            .filter(
                entry ->
                    place.kind() == Place.Kind.GROUP
                        || (place.mark().isPresent() && marks.files().contains(entry.path())))
            .toList());
    Optional<String> problem = Optional.empty();
    if (place.kind() == Place.Kind.SEARCH) {
      // It has an order of its own, and no guesses.
      Ranking own = new Ranking(saved, false);
      lists.forEach(all -> all.forEach(entry -> own.offer(entry, (any, test) -> true)));
      Ranking.Results results = own.results();
      lists = List.of(results.matches());
      inPlace = new HashSet<>(results.matches())::contains;
      problem = results.problem();
    }
    Predicate<CatalogEntry> listed = inPlace;
    // The cost is that of reaching each entry in memory, which several processors do at once.
    List<Matches> parts =
        lists.stream()
            .flatMap(
                all ->
                    IntStream.iterate(0, at -> at < all.size(), at -> at + PART)
                        .mapToObj(at -> all.subList(at, Math.min(all.size(), at + PART))))
            .toList()
            .parallelStream()
            .map(some -> Matches.of(some, listed, typed, formats))
            .toList();
    Ranking found = new Ranking(typed, true);
    parts.forEach(part -> found.add(part.found));
    int files = parts.stream().mapToInt(Matches::files).sum();
    int tiles = parts.stream().mapToInt(Matches::tiles).sum();
    long marked =
        mark == null
            ? 0
            : marks.files().stream().filter(file -> marks.of(file).has(mark, place.name())).count();
    return new Found(
        problem.isEmpty() ? found.results() : new Ranking.Results(List.of(), List.of(), problem),
        tiles,
        (int) Math.max(0, marked - files),
        typed,
        saved);
  }

  /** Tells whether a saved search's count can change as assets load. */
  public boolean searchesUseLoader() {
    SearchContext none = context(Place.NOWHERE, entry -> false);
    return marks.names(Mark.Kind.SEARCH).stream()
        .anyMatch(name -> new Query(marks.query(name).orElse(""), none).usesLoader());
  }

  /** Counts the tiles of the favourites, and of every tag, collection and saved search. */
  public Map<Place, Integer> counts(FormatChoice formats, Predicate<CatalogEntry> loaded) {
    Map<Place, Integer> counts = new HashMap<>();
    if (!marks.files().isEmpty()) {
      Stream.concat(
              catalogsOf(Place.FAVOURITES).stream()
                  .flatMap(catalog -> catalog.contents().entries().stream()),
              loose.values().stream())
          .filter(entry -> !entry.marks(marks).equals(FileMarks.NONE))
          .flatMap(
              entry ->
                  placesOf(entry.marks(marks)).stream()
                      .filter(
                          place ->
                              formats.shows(
                                  entry,
                                  other ->
                                      other
                                          .marks(marks)
                                          .has(place.mark().orElseThrow(), place.name()))))
          .forEach(place -> counts.merge(place, 1, Integer::sum));
    }
    for (String name : marks.names(Mark.Kind.SEARCH)) {
      Place place = Place.of(Mark.Kind.SEARCH, name);
      counts.put(place, search(place, "", formats, loaded).inPlace());
    }
    return counts;
  }

  private static List<Place> placesOf(FileMarks own) {
    List<Place> places = new ArrayList<>(own.favourite() ? List.of(Place.FAVOURITES) : List.of());
    own.tags().forEach(tag -> places.add(Place.of(Mark.Kind.TAG, tag)));
    own.collections().forEach(collection -> places.add(Place.of(Mark.Kind.COLLECTION, collection)));
    return places;
  }
}
