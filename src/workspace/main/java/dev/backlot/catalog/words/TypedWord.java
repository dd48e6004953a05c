package dev.backlot.catalog.words;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One word of a search. Its verdict on each word of the vocabulary is kept; threads that race for
 * one write the same.
 */
final class TypedWord {
  /** The score of a match that is a whole word, but for its ending. */
  static final double ENDING = 0.85;

  /** Below that of a whole word anywhere, so that "car" does not lead with carpets. */
  private static final double START = 0.4;

  private static final byte UNRELATED = 1;
  private static final byte SAME = 2;
  private static final byte SAME_BASE = 3;
  private static final byte LONGER = 4;
  private static final byte SHORTER = 5;

  final Word word;
  private final Vocabulary vocabulary;
  private final boolean wholeOnly;
  private final boolean latin;
  private final byte[] verdicts;
  private final Map<Integer, Guess> guesses = new ConcurrentHashMap<>();
  private volatile @Nullable Predicate<String> typos;

  TypedWord(String text, Vocabulary vocabulary, boolean wholeOnly) {
    this.word = new Word(text, vocabulary);
    this.vocabulary = vocabulary;
    this.wholeOnly = wholeOnly;
    latin =
        text.codePoints()
                .filter(Character::isLetter)
                .allMatch(
                    letter -> Character.UnicodeScript.of(letter) == Character.UnicodeScript.LATIN)
            && Character.isLetterOrDigit(text.codePointAt(0));
    verdicts = new byte[vocabulary.capacity()];
  }

  /** Returns from 0, if the asset lacks it, to 1. */
  double match(AssetWords asset) {
    double best = 0;
    for (int i = 0; i < asset.count(); i++) {
      byte verdict = verdict(asset.number(i));
      if (verdict != UNRELATED) {
        best =
            Math.max(
                best,
                asset.source(i).weight
                    * switch (verdict) {
                      case SAME -> 1;
                      case SAME_BASE -> ENDING;
                      case LONGER -> asStart(asset.source(i));
                      default -> runTogether(asset, i);
                    });
      }
    }
    return best;
  }

  /** A letter or two would be the start of something in nearly every folder. */
  private double asStart(AssetWords.Source source) {
    return !latin
            || (!wholeOnly
                && source != AssetWords.Source.EXTENSION
                && (source.weight == 1 || word.text.length() > 2))
        ? START
        : 0;
  }

  /** Matches "kitchensink" with "kitchen" and "sink". */
  private double runTogether(AssetWords asset, int first) {
    String joined = "";
    for (int i = first;
        i < asset.count() && asset.source(i) == asset.source(first) && word.text.startsWith(joined);
        i++) {
      joined += vocabulary.word(asset.number(i)).text;
      if (word.forms().contains(joined)) {
        return 1;
      } else if (joined.startsWith(word.text)) {
        return asStart(asset.source(i));
      }
    }
    return 0;
  }

  /** Tells whether a word of the vocabulary is this one's first letters. */
  boolean startsWith(int number) {
    return verdict(number) == SHORTER;
  }

  /** Tells whether a word of the vocabulary matches this one, or can be guessed for it. */
  boolean concerns(int number) {
    return verdict(number) != UNRELATED
        || (word.isEnglish()
            && vocabulary.word(number).isEnglish()
            && guess(number).strength() > 0);
  }

  private byte verdict(int number) {
    byte verdict = number < verdicts.length ? verdicts[number] : 0;
    if (verdict == 0) {
      Word other = vocabulary.word(number);
      verdict =
          other.text.equals(word.text)
              ? SAME
              : sharesForm(other)
                  ? SAME_BASE
                  : (latin ? other.text.startsWith(word.text) : other.text.contains(word.text))
                      ? LONGER
                      : word.text.startsWith(other.text) && !Character.isDigit(other.text.charAt(0))
                          ? SHORTER
                          : UNRELATED;
      if (number < verdicts.length) {
        verdicts[number] = verdict;
      }
    }
    return verdict;
  }

  /** An ending leaves the first letter alone, so most words need not be looked up. */
  private boolean sharesForm(Word other) {
    char mine = word.text.charAt(0);
    char theirs = other.text.charAt(0);
    return (mine == theirs || (Character.isDigit(mine) && Character.isDigit(theirs)))
        && !Collections.disjoint(word.forms(), other.forms());
  }

  /** Returns the best reason to take one of an asset's words for this one. */
  Guess guess(AssetWords asset) {
    if (!word.isEnglish()) {
      return Guess.NONE;
    }
    Guess best = Guess.NONE;
    for (int i = 0; i < asset.count(); i++) {
      Guess guess = guess(asset.number(i));
      if (guess.strength() > 0 && asset.source(i) != AssetWords.Source.EXTENSION) {
        // A tile shows only the name, so a word from elsewhere is quoted.
        AssetWords.Source source = asset.source(i);
        String why =
            source == AssetWords.Source.NAME
                ? guess.why()
                : source.name().toLowerCase(Locale.ROOT)
                    + " “"
                    + vocabulary.word(asset.number(i)).text
                    + "”";
        best = best.or(new Guess(guess.strength() * source.weight, why));
      }
    }
    return best;
  }

  private Guess guess(int number) {
    Word other = vocabulary.word(number);
    return other.isEnglish() ? guesses.computeIfAbsent(number, first -> guess(other)) : Guess.NONE;
  }

  private Guess guess(Word other) {
    if (!other.isEnglish() || sharesForm(other)) {
      return Guess.NONE;
    }
    Guess best = Guess.NONE;
    Predicate<String> typo =
        Objects.requireNonNullElseGet(
            typos,
            () ->
                typos =
                    word.forms().stream()
                        .filter(form -> form.length() > 3)
                        .map(form -> Typos.of(form, form.length() > 7 ? 2 : 1))
                        .reduce(none -> false, Predicate::or));
    for (String form : other.forms()) {
      if (typo.test(form)) {
        // A real word is seldom a typo.
        best =
            best.or(
                new Guess(
                    (word.senses().isEmpty() ? 0.8 : 0.15)
                        * (form.charAt(0) == word.text.charAt(0) ? 1 : 0.7),
                    "spelt “" + other.text + "”"));
      }
      for (String own : word.forms()) {
        if (form.indexOf(own) > 0 && own.length() > 2) {
          best =
              best.or(
                  new Guess(
                      form.endsWith(own) && form.length() > own.length() + 2 ? 0.6 : 0.11,
                      "in “" + other.text + "”"));
        }
      }
    }
    for (WordNet.Sense mine : word.senses()) {
      for (WordNet.Sense theirs : other.senses()) {
        best = best.or(related(mine.meaning(), theirs.meaning(), mine.weight() * theirs.weight()));
      }
    }
    return best.strength() < 0.1 ? Guess.NONE : best;
  }

  private Guess related(WordNet.Meaning mine, WordNet.Meaning theirs, double weight) {
    int narrower = theirs.stepsTo(mine);
    if (narrower >= 0) {
      return new Guess(
          weight * 0.9 * Math.pow(0.97, narrower),
          (narrower == 0 ? "same as “" : "kind of “") + word.text + "”");
    }
    for (WordNet.Meaning parent : mine.broader()) {
      int steps = theirs.stepsTo(parent);
      if (steps == 0 || steps == 1) {
        return new Guess(weight * (steps == 0 ? 0.24 : 0.18), "close to “" + word.text + "”");
      }
    }
    return Guess.NONE;
  }
}
