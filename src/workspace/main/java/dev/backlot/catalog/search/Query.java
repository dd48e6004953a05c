package dev.backlot.catalog.search;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.words.Verdict;
import dev.backlot.marks.SearchText;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A search, such as {@code wooden chair (tag:hero OR is:favourite) tris>50k}. Terms side by side
 * must all hold. A term that is still being typed is ignored, and one that cannot be understood is
 * ignored and reported. Its test never counts a guess, and never reads the disk.
 */
public final class Query implements Predicate<CatalogEntry> {
  final SearchContext context;
  final Terms terms;
  final Term term;
  private final Deque<SearchText.Token> tokens;
  private final boolean empty;

  public Query(String text, SearchContext context) {
    this.context = context;
    terms = new Terms(context);
    tokens = new ArrayDeque<>(SearchText.split(text));
    Optional<Term> parsed = alternatives(false);
    empty = parsed.isEmpty();
    term = parsed.orElse(entry -> Verdict.YES);
  }

  @Override
  public boolean test(CatalogEntry entry) {
    return term.judge(entry).match() > 0;
  }

  /** Says in a few words why an asset is guessed. */
  public String why(CatalogEntry guess) {
    return test(guess) ? "" : term.judge(guess).guess().why();
  }

  /** Tells whether it has no term that counts, and so finds everything. */
  public boolean isEmpty() {
    return empty;
  }

  /** Returns a sentence for each term that was not understood. */
  public List<String> mistakes() {
    return List.copyOf(terms.mistakes);
  }

  /** Returns a sentence for each tag or collection that was asked for and does not exist. */
  public List<String> hints() {
    return List.copyOf(terms.hints);
  }

  /** Returns whether the result can change as facts fill in. */
  public boolean usesFacts() {
    return terms.usesFacts || terms.usesAppearance;
  }

  public boolean usesAppearance() {
    return terms.usesAppearance;
  }

  /**
   * Returns the file of its {@code like:} term. Such a search ranks assets, and so is no test of a
   * single one.
   */
  public Optional<Path> example() {
    return Optional.ofNullable(terms.example);
  }

  /** Returns the rules that an asset breaks, if this is taken as a budget. */
  public List<Limit> limitsBrokenBy(CatalogEntry entry) {
    return terms.limits.entrySet().stream()
        .filter(limit -> limit.getValue().test(entry))
        .map(Map.Entry::getKey)
        .toList();
  }

  public boolean asksForUnused() {
    return terms.asksForUnused;
  }

  /** Returns whether the result can change as assets load and unload. */
  public boolean usesLoader() {
    return terms.usesLoader;
  }

  /** Reads to the closing bracket, or to the end. */
  private Optional<Term> alternatives(boolean negated) {
    List<Term> any = new ArrayList<>();
    List<Term> all = new ArrayList<>();
    List<String> plain = new ArrayList<>();
    for (SearchText.Token token = tokens.poll();
        token != null && !(token.bracket() && token.text().equals(")"));
        token = tokens.poll()) {
      String word = token.text();
      if (token.negated()) {
        (token.bracket() ? alternatives(!negated) : terms.parse(word, !negated))
            .ifPresent(inner -> all.add(Term.of(entry -> inner.judge(entry).match() == 0)));
      } else if (word.equals("OR")) {
        conjunction(all, plain, negated).ifPresent(any::add);
      } else if (word.matches(SearchText.FALSE_JOINT)
          && !(all.isEmpty() && plain.isEmpty())
          && !tokens.isEmpty()) {
        terms.mistakes.add(
            "'"
                + word
                + "' joins nothing. Write OR, or a space for 'and', or put a name in quotes.");
      } else if (Terms.isPlain(word) && !word.equals("AND")) {
        plain.add(word);
      } else if (!word.equals("AND")) {
        (token.bracket() ? alternatives(negated) : terms.parse(word, negated)).ifPresent(all::add);
      }
    }
    conjunction(all, plain, negated).ifPresent(any::add);
    return Term.anyOf(any);
  }

  /** Joins the terms that have been gathered, and empties their lists. */
  private Optional<Term> conjunction(List<Term> all, List<String> plain, boolean negated) {
    if (!plain.isEmpty()) {
      all.add(terms.words(String.join(" ", plain), negated));
    }
    Optional<Term> joined = Term.allOf(all);
    all.clear();
    plain.clear();
    return joined;
  }
}
