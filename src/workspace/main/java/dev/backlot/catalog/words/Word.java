package dev.backlot.catalog.words;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A word in lower case, with what has been looked up about it. */
final class Word {
  final String text;
  private final Vocabulary vocabulary;
  private volatile @Nullable List<String> forms;
  private volatile @Nullable List<WordNet.Sense> senses;

  Word(String text, Vocabulary vocabulary) {
    this.text = text;
    this.vocabulary = vocabulary;
  }

  /** Tells whether it is long enough, and of the letters, to have typos and synonyms. */
  boolean isEnglish() {
    return text.length() >= 3 && text.charAt(0) >= 'a' && text.charAt(0) <= 'z';
  }

  List<String> forms() {
    List<String> known = forms;
    if (known == null) {
      known = vocabulary.english.forms(text);
      forms = known;
    }
    return known;
  }

  /** One that WordNet lacks may be two, as "trashcan" is. */
  List<WordNet.Sense> senses() {
    List<WordNet.Sense> known = senses;
    if (known == null) {
      List<WordNet.Sense> whole = sensesOf(forms().stream());
      known =
          !whole.isEmpty()
              ? whole
              : sensesOf(
                  forms().stream()
                      .flatMap(
                          form ->
                              IntStream.range(3, form.length() - 2)
                                  .mapToObj(
                                      at -> form.substring(0, at) + "_" + form.substring(at))));
      senses = known;
    }
    return known;
  }

  private List<WordNet.Sense> sensesOf(Stream<String> spellings) {
    return isEnglish()
        ? spellings.flatMap(spelling -> vocabulary.wordNet.senses(spelling).stream()).toList()
        : List.of();
  }
}
