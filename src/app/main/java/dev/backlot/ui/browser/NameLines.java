package dev.backlot.ui.browser;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A name on one line or two. Asset names are long, have no spaces and differ in the middle, so they
 * are broken between words where JavaFX would cut them short.
 */
record NameLines(String first, String second) {
  private static final Pattern WORD_START =
      Pattern.compile(
          "(?<=[_. -])(?![_. -])|(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  /**
   * Words that do not fit are left out, but never one in which the name first differs from a
   * neighbour's. A word that is wider than the room stays whole on its line, for the label to
   * shorten.
   */
  static NameLines of(
      String name, List<String> neighbours, double room, ToDoubleFunction<String> width) {
    String[] words = WORD_START.split(name);
    TreeSet<Integer> telling =
        neighbours.stream()
            .map(other -> Arrays.mismatch(words, WORD_START.split(other)))
            .filter(at -> at >= 0)
            .map(at -> Math.min(at, words.length - 1))
            .collect(Collectors.toCollection(TreeSet::new));
    int last = telling.isEmpty() ? words.length - 1 : telling.last();
    // What the neighbours have too goes first, and then the end.
    Iterator<Integer> spare =
        IntStream.concat(
                IntStream.range(0, last),
                IntStream.range(last + 1, words.length).map(at -> words.length + last - at))
            .filter(at -> !telling.contains(at))
            .iterator();
    NameLines lines = broken(words, room, width);
    while (spare.hasNext() && width.applyAsDouble(lines.second) > room) {
      words[spare.next()] = "…";
      lines = broken(words, room, width);
    }
    return lines;
  }

  private static NameLines broken(String[] words, double room, ToDoubleFunction<String> width) {
    int count = words.length;
    while (count > 1 && width.applyAsDouble(joined(words, 0, count)) > room) {
      count--;
    }
    return new NameLines(joined(words, 0, count), joined(words, count, words.length));
  }

  private static String joined(String[] words, int from, int to) {
    return String.join("", Arrays.copyOfRange(words, from, to)).replaceAll("…+", "…");
  }
}
