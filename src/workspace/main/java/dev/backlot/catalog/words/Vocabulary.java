package dev.backlot.catalog.words;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Gives each word a number, so that a search judges a word once, however many assets have it.
 * Making one reads nothing.
 */
public final class Vocabulary {
  final WordNet wordNet = new WordNet();
  final English english = new English(wordNet);
  private final Map<String, Integer> numbers = new ConcurrentHashMap<>();
  private final Map<String, int[]> sharedTexts = new ConcurrentHashMap<>();
  private volatile Word[] words = new Word[1024];

  /** Returns the numbers of a text's words. The array must not be changed. */
  int[] numbersOf(String text, boolean shared) {
    Function<String, int[]> split =
        all ->
            english.split(all).stream()
                .mapToInt(word -> Objects.requireNonNullElseGet(numbers.get(word), () -> add(word)))
                .toArray();
    return shared ? sharedTexts.computeIfAbsent(text, split) : split.apply(text);
  }

  private synchronized int add(String text) {
    return numbers.computeIfAbsent(
        text,
        added -> {
          int number = numbers.size();
          Word[] all = number < words.length ? words : Arrays.copyOf(words, 2 * number);
          all[number] = new Word(text, this);
          words = all;
          return number;
        });
  }

  Word word(int number) {
    return words[number];
  }

  /** Returns a number that is above those of all words so far. */
  int capacity() {
    return words.length;
  }

  /** Looks up every word so far, so that the first search need not. */
  public void warmUp() {
    numbers.values().forEach(number -> word(number).senses());
  }
}
