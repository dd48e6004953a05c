package dev.backlot.catalog.words;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The words by which one asset is found, each with where it stands. */
public class AssetWords {
  private static final Source[] SOURCES = Source.values();
  private static final int SOURCE_BITS = 3;

  final Vocabulary vocabulary;
  private final int[] codes;
  private final int nameLength;

  /** Where a word stands, and how much it says of the asset there. */
  public enum Source {
    NAME(1),
    TAG(1),
    NOTE(0.6),
    MATERIAL(0.55),
    CLIP(0.55),
    FOLDER(0.5),
    EXTENSION(0.5);

    final double weight;

    Source(double weight) {
      this.weight = weight;
    }
  }

  public AssetWords(Vocabulary vocabulary, Map<Source, List<String>> texts) {
    this.vocabulary = vocabulary;
    IntStream.Builder all = IntStream.builder();
    for (int source = 0; source < SOURCES.length; source++) {
      for (String text : texts.getOrDefault(SOURCES[source], List.of())) {
        for (int number : vocabulary.numbersOf(text, SOURCES[source] != Source.NAME)) {
          all.add(
              (number << 1 | (Character.isDigit(vocabulary.word(number).text.charAt(0)) ? 1 : 0))
                      << SOURCE_BITS
                  | source);
        }
      }
    }
    codes = all.build().toArray();
    int length = 0;
    while (length < codes.length
        && SOURCES[codes[length] & ((1 << SOURCE_BITS) - 1)] == Source.NAME) {
      length++;
    }
    nameLength = length;
  }

  public boolean isOf(Vocabulary other) {
    return vocabulary == other;
  }

  int count() {
    return codes.length;
  }

  /** Returns a word's number and its source as one. */
  int code(int index) {
    return codes[index];
  }

  int number(int index) {
    return codes[index] >> (SOURCE_BITS + 1);
  }

  boolean isDigits(int index) {
    return (codes[index] >> SOURCE_BITS & 1) == 1;
  }

  Source source(int index) {
    return SOURCES[codes[index] & ((1 << SOURCE_BITS) - 1)];
  }

  /** Counts the words of its name, which come first. */
  int nameLength() {
    return nameLength;
  }

  /** Passes on each word that goes on from a start. */
  public void completions(String start, Consumer<String> found) {
    for (int i = 0; i < codes.length; i++) {
      String text = vocabulary.word(number(i)).text;
      if (text.startsWith(start) && source(i) != Source.EXTENSION) {
        found.accept(text);
      }
    }
  }
}
