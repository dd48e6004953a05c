package dev.backlot.catalog.words;

import java.util.function.Predicate;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;

/** Tells mistyped words. */
public final class Typos {
  private Typos() {}

  /**
   * Returns the test for words that differ from one by at most 1 or 2 letters: added, dropped,
   * changed or swapped.
   */
  public static Predicate<String> of(String word, int most) {
    return word.length() > 40
        ? other -> false
        : new CharacterRunAutomaton(new LevenshteinAutomata(word, true).toAutomaton(most))::run;
  }
}
