package dev.backlot.catalog.search;

import dev.backlot.base.CaseFold;
import dev.backlot.catalog.words.Typos;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what a mistyped word may have meant. */
final class Suggestions {
  private static final int MOST_LISTED = 12;
  private static final int MOST_SLIPS = 2;

  private Suggestions() {}

  /**
   * Returns a sentence that offers the nearest choice, or else lists them; empty if there is none.
   */
  static String among(List<String> choices, String typed) {
    return Stream.concat(
            Stream.<Predicate<String>>of(choice -> choice.startsWith(typed)),
            IntStream.rangeClosed(1, Math.min(MOST_SLIPS, typed.length() / 2))
                .mapToObj(slips -> Typos.of(typed, slips)))
        .flatMap(
            fits ->
                choices.stream()
                    .filter(choice -> fits.test(CaseFold.of(choice)))
                    .sorted(Comparator.comparingInt(String::length)))
        .findFirst()
        .map(near -> "Did you mean '" + near + "'?")
        .orElseGet(
            () ->
                choices.isEmpty() || choices.size() > MOST_LISTED
                    ? ""
                    : "Try " + String.join(", ", choices) + ".");
  }
}
