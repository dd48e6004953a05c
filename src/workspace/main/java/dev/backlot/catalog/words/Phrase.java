package dev.backlot.catalog.words;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plain words of a search, which an asset may have in any order. */
public final class Phrase {
  /** What a word that is not there at all counts for in a guess. */
  private static final double LACKING = 0.02;

  private static final int KEY_BITS = 13;
  private static final long MIX = 0x9E3779B97F4A7C15L;

  // What a word of the vocabulary has to do with the search. One that begins a typed word may run
  // on into the next.
  private static final byte NONE = 1;
  private static final byte SOME = 2;
  private static final byte BEGINS = 3;

  private final boolean hasDigits;
  private final byte[] bearings;
  private final TypedWord[] all;

  /** The last verdict for each of some keys. Threads that race for a place lose only time. */
  private final @Nullable Judged[] verdicts = new Judged[1 << KEY_BITS];

  private final List<TypedWord> words = new ArrayList<>();

  /** Each word with the next, so that "trash can" finds "trashcan". */
  private final List<TypedWord> pairs = new ArrayList<>();

  /** Gives a score from 0 to 1 for a word that an asset fits in another way than by having it. */
  public interface Otherwise {
    double score(int word);
  }

  /**
   * @param wholeOnly whether the start of a word is not enough
   */
  public Phrase(String typed, Vocabulary vocabulary, boolean wholeOnly) {
    List<String> texts = vocabulary.english.split(typed);
    for (int i = 0; i < texts.size(); i++) {
      words.add(new TypedWord(texts.get(i), vocabulary, wholeOnly));
      if (i > 0
          && !(Character.isDigit(texts.get(i - 1).charAt(0))
              && Character.isDigit(texts.get(i).charAt(0)))) {
        pairs.add(new TypedWord(texts.get(i - 1) + texts.get(i), vocabulary, wholeOnly));
      } else if (i > 0) {
        pairs.add(new TypedWord(" ", vocabulary, true));
      }
    }
    hasDigits = typed.chars().anyMatch(Character::isDigit);
    bearings = new byte[vocabulary.capacity()];
    all = Stream.concat(words.stream(), pairs.stream()).toArray(TypedWord[]::new);
  }

  private record Judged(long key, Verdict verdict) {}

  /**
   * Judges an asset. Most differ only in words that the search has nothing to do with, and those
   * share one verdict. Safe for any thread.
   */
  public Verdict judge(AssetWords asset, Otherwise otherwise) {
    long key = asset.nameLength();
    boolean keepsNext = false;
    for (int i = 0; i < asset.count(); i++) {
      byte bearing = asset.isDigits(i) && !hasDigits ? NONE : bearing(asset.number(i));
      if (bearing != NONE || keepsNext) {
        key = (key + asset.code(i) + 1) * MIX;
        key ^= key >>> 29;
      }
      keepsNext |= bearing == BEGINS;
    }
    for (int i = 0; i < words.size(); i++) {
      key = Long.rotateLeft(key * 31, 7) + Double.doubleToRawLongBits(otherwise.score(i));
    }
    int place = (int) (((key ^ (key >>> 32)) * MIX) >>> (Long.SIZE - KEY_BITS));
    Judged known = verdicts[place];
    if (known == null || known.key != key) {
      known = new Judged(key, new Verdict(match(asset, otherwise), guess(asset, otherwise)));
      verdicts[place] = known;
    }
    return known.verdict;
  }

  private byte bearing(int number) {
    byte known = number < bearings.length ? bearings[number] : 0;
    if (known == 0) {
      known = NONE;
      for (TypedWord typed : all) {
        known =
            typed.startsWith(number)
                ? BEGINS
                : known == NONE && typed.concerns(number) ? SOME : known;
      }
      if (number < bearings.length) {
        bearings[number] = known;
      }
    }
    return known;
  }

  public List<String> words() {
    return words.stream().map(typed -> typed.word.text).toList();
  }

  /** Returns 0 unless the asset has every word, and else up to 1. */
  private double match(AssetWords asset, Otherwise otherwise) {
    double product = 1;
    for (int i = 0; i < words.size() && product > 0; i++) {
      product *= match(i, asset, otherwise);
    }
    return product == 0 ? 0 : overall(product, asset);
  }

  private double match(int index, AssetWords asset, Otherwise otherwise) {
    double best = Math.max(words.get(index).match(asset), otherwise.score(index));
    for (int pair = Math.max(0, index - 1);
        best < 1 && pair <= index && pair < pairs.size();
        pair++) {
      best = Math.max(best, pairs.get(pair).match(asset));
    }
    return best;
  }

  /** Of two names that match alike, the one with fewer other words is the better. */
  private double overall(double product, AssetWords asset) {
    return (words.size() == 1 ? product : Math.pow(product, 1.0 / words.size()))
        * (0.9 + 0.1 / Math.max(1, asset.nameLength()));
  }

  /**
   * Lets a guess stand in for a word, and up to half of the words be lacking. It also tells the
   * chairs from the rugs in a folder named "furniture".
   */
  private Guess guess(AssetWords asset, Otherwise otherwise) {
    double product = 1;
    int lacking = 0;
    String why = "";
    for (int i = 0; i < words.size(); i++) {
      double match = match(i, asset, otherwise);
      Guess guess = match >= TypedWord.ENDING ? Guess.NONE : words.get(i).guess(asset);
      for (int pair = Math.max(0, i - 1); match == 0 && pair <= i && pair < pairs.size(); pair++) {
        guess = guess.or(pairs.get(pair).guess(asset));
      }
      if (match > 0) {
        product *= match + 0.1 * guess.strength();
      } else if (guess.strength() > 0) {
        product *= guess.strength();
        why = why.isEmpty() ? guess.why() : why;
      } else if (2 * ++lacking > words.size()) {
        return Guess.NONE;
      } else {
        // The last word is mostly the thing itself, and the others describe it.
        product *= i == words.size() - 1 ? LACKING / 2 : LACKING;
        why = "without “" + words.get(i).word.text + "”";
      }
    }
    return new Guess(overall(product, asset), why);
  }
}
