package dev.backlot.catalog.search;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.words.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A part of a search. */
interface Term {
  Verdict judge(CatalogEntry entry);

  static Term of(Predicate<CatalogEntry> test) {
    return entry -> test.test(entry) ? Verdict.YES : Verdict.NO;
  }

  static Optional<Term> allOf(List<Term> parts) {
    return parts.stream().reduce(Term::and);
  }

  static Optional<Term> anyOf(List<Term> parts) {
    return parts.stream().reduce(Term::or);
  }

  private Term and(Term other) {
    return entry -> {
      Verdict own = judge(entry);
      return own.guess().strength() == 0 ? own : own.and(other.judge(entry));
    };
  }

  private Term or(Term other) {
    return entry -> {
      Verdict own = judge(entry);
      return own.match() == 1 ? own : own.or(other.judge(entry));
    };
  }
}
