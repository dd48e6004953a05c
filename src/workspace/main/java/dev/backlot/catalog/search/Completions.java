package dev.backlot.catalog.search;

import dev.backlot.base.CaseFold;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.marks.Mark;
import dev.backlot.marks.SearchText;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Ways to finish the last word of a search: the assets' own words, the user's tags, and the terms.
 */
public final class Completions {
  private static final int MOST_WORDS = 4;
  private static final int MOST = 11;
  private static final Pattern LAST_WORD =
      Pattern.compile("(?s)(|.*[\\s(])(-?)([\\p{L}\\p{N}:]{2,})");

  private Completions() {}

  /** Returns whole texts. Of the words, the most common come first. */
  public static List<String> of(String text, Stream<CatalogEntry> assets, SearchContext context) {
    Matcher last = LAST_WORD.matcher(text);
    if (!last.matches() || text.chars().filter(letter -> letter == '"').count() % 2 == 1) {
      return List.of();
    }
    String start = CaseFold.of(last.group(3)).replace("color:", "colour:");
    Map<String, Integer> counts = new TreeMap<>();
    if (!start.contains(":")) {
      assets.forEach(
          entry ->
              entry
                  .words(context.vocabulary(), context.marks())
                  .completions(start, word -> counts.merge(word, 1, Integer::sum)));
    }
    Stream<String> words =
        counts.keySet().stream()
            .filter(word -> !word.equals(start) && Character.isLetter(word.charAt(0)))
            .sorted(Comparator.comparing(counts::get, Comparator.reverseOrder()))
            .limit(MOST_WORDS);
    Stream<String> terms =
        Stream.of(
                values("tag", context.marks().names(Mark.Kind.TAG), start),
                values("in", context.marks().names(Mark.Kind.COLLECTION), start),
                values("is", Terms.STATES, start),
                values("type", Terms.KINDS, start),
                values("colour", Terms.COLOURS, start),
                Terms.FIELDS.stream()
                    .filter(field -> field.startsWith(start))
                    .map(field -> field + ":"))
            .flatMap(some -> some);
    return Stream.concat(words, terms)
        .filter(ending -> !ending.equals(start))
        .limit(MOST)
        .map(ending -> last.group(1) + last.group(2) + ending)
        .toList();
  }

  /** A value is offered after its field, and for its own start. */
  private static Stream<String> values(String field, List<String> values, String start) {
    String own = start.startsWith(field + ":") ? start.substring(field.length() + 1) : start;
    return values.stream()
        .filter(value -> CaseFold.of(value).startsWith(own))
        .map(value -> SearchText.term(field, value));
  }
}
