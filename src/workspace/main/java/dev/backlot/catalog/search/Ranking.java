package dev.backlot.catalog.search;

import dev.backlot.base.Location;
import dev.backlot.catalog.appearance.Appearance;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.words.Guess;
import dev.backlot.catalog.words.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Gathers what a search finds, and puts the best first. For one thread; several can be {@linkplain
 * #add(Ranking) joined}.
 */
public final class Ranking {
  /** How many assets {@code like:} finds. */
  public static final int MOST_SIMILAR = 100;

  /** How many are compared closely for that. */
  private static final int CANDIDATES = 1500;

  /** Weak guesses fill a list up to this length. */
  private static final int FEW = 12;

  private final Query query;
  private final boolean guessing;
  private final Scored matches = new Scored();
  private final Scored guesses = new Scored();

  /**
   * What a search has found.
   *
   * @param problem why {@code like:} has nothing to go by
   */
  public record Results(
      List<CatalogEntry> matches, List<CatalogEntry> guesses, Optional<String> problem) {}

  public Ranking(Query query, boolean guessing) {
    this.query = query;
    this.guessing = guessing && query.terms.usesWords && query.example().isEmpty();
  }

  /**
   * Takes an asset if it is found or guessed.
   *
   * @param standsFor tells whether it is the one to list, of those of its formats that pass a test
   */
  public void offer(
      CatalogEntry entry, BiPredicate<CatalogEntry, Predicate<CatalogEntry>> standsFor) {
    Verdict verdict = query.term.judge(entry);
    double score = verdict.match();
    double guess = guessing ? verdict.guess().strength() : score;
    boolean alone = !entry.hasOtherFormats();
    if (score > 0 && (alone || standsFor.test(entry, query))) {
      matches.add(entry, guess);
    } else if (score == 0
        && guess > 0
        && (alone
            || (standsFor.test(entry, other -> query.term.judge(other).guess().strength() > 0)
                && entry.formats().stream()
                    .allMatch(other -> !query.test(other) || !standsFor.test(other, query))))) {
      guesses.add(entry, guess);
    }
  }

  public void add(Ranking later) {
    matches.add(later.matches);
    guesses.add(later.guesses);
  }

  /** Reads the file of a {@code like:} term. */
  public Results results() {
    Path example = query.example().orElse(null);
    if (example != null) {
      return similarTo(example);
    }
    List<CatalogEntry> found =
        query.terms.asksForTwins
            ? query.context.twins().sideBySide(matches.entries)
            : matches.best(Integer.MAX_VALUE);
    int strong =
        (int)
            Arrays.stream(guesses.keys, 0, guesses.entries.size())
                .filter(key -> key < Scored.key(Guess.STRONG))
                .count();
    return new Results(found, guesses.best(Math.max(strong, FEW - found.size())), Optional.empty());
  }

  private Results similarTo(Path example) {
    Appearance wanted = query.context.appearances().apply(example);
    if (wanted instanceof Appearance.Unknown) {
      return new Results(
          List.of(),
          List.of(),
          Optional.of(
              example
                  + (Location.isFile(example)
                      ? " cannot be read, or shows nothing."
                      : " is no file.")));
    }
    Appearance.Distance distance = wanted.distance();
    List<CatalogEntry> candidates =
        nearest(matches.entries, distance::rough, CANDIDATES).stream()
            .filter(
                entry ->
                    entry.formats().stream().noneMatch(format -> format.path().equals(example)))
            .toList();
    return new Results(
        nearest(candidates, distance::exact, MOST_SIMILAR), List.of(), Optional.empty());
  }

  private static List<CatalogEntry> nearest(
      List<CatalogEntry> entries, ToDoubleFunction<Appearance> distance, int most) {
    double[] distances =
        entries.parallelStream()
            .mapToDouble(
                entry ->
                    distance.applyAsDouble(entry.appearance().orElse(new Appearance.Unknown())))
            .toArray();
    Scored near = new Scored();
    for (int i = 0; i < distances.length; i++) {
      if (Double.isFinite(distances[i])) {
        near.add(entries.get(i), 1 / (1 + distances[i]));
      }
    }
    return near.best(most);
  }

  /** Entries with scores above 0, which are sorted as plain numbers, since there may be 100,000. */
  private static final class Scored {
    final List<CatalogEntry> entries = new ArrayList<>();
    int[] keys = new int[16];

    /** Is less for a higher score. */
    static int key(double score) {
      return -Float.floatToIntBits((float) score);
    }

    void add(CatalogEntry entry, double score) {
      keys = entries.size() < keys.length ? keys : Arrays.copyOf(keys, 2 * keys.length);
      keys[entries.size()] = key(score);
      entries.add(entry);
    }

    void add(Scored later) {
      int size = entries.size() + later.entries.size();
      keys = size < keys.length ? keys : Arrays.copyOf(keys, 2 * size);
      System.arraycopy(later.keys, 0, keys, entries.size(), later.entries.size());
      entries.addAll(later.entries);
    }

    /** Those that score alike keep their order. */
    List<CatalogEntry> best(int most) {
      long[] order = new long[entries.size()];
      Arrays.setAll(order, i -> (long) keys[i] << 32 | i);
      Arrays.sort(order);
      List<CatalogEntry> best = new ArrayList<>(Math.min(most, order.length));
      for (int i = 0; i < order.length && i < most; i++) {
        best.add(entries.get((int) order[i]));
      }
      return best;
    }
  }
}
