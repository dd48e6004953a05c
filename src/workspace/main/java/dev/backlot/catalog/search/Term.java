package dev.backlot.catalog.search;

import dev.backlot.catalog.entry.CatalogEntry;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A part of a search. */
interface Term {
  /** Returns 0 for an asset that it does not find, and else up to 1, the more the better. */
  double score(CatalogEntry entry);

  /** Like {@link #score}, with guesses at what was meant. */
  default double guess(CatalogEntry entry) {
    return score(entry);
  }

  /** Returns the reason for a guess; empty for a match. */
  default String why(CatalogEntry entry) {
    return "";
  }

  static Term of(Predicate<CatalogEntry> test) {
    return entry -> test.test(entry) ? 1 : 0;
  }

  /** Finds what all of its parts do, or else what any does. */
  record Joined(List<Term> parts, boolean all) implements Term {
    static Optional<Term> of(List<Term> parts, boolean all) {
      return parts.size() < 2
          ? parts.stream().findFirst()
          : Optional.of(new Joined(List.copyOf(parts), all));
    }

    @Override
    public double score(CatalogEntry entry) {
      return join(entry, false);
    }

    @Override
    public double guess(CatalogEntry entry) {
      return join(entry, true);
    }

    private double join(CatalogEntry entry, boolean guessing) {
      double joined = all ? 1 : 0;
      for (int i = 0; i < parts.size() && joined != (all ? 0 : 1); i++) {
        double own = guessing ? parts.get(i).guess(entry) : parts.get(i).score(entry);
        joined = all ? joined * own : Math.max(joined, own);
      }
      return joined;
    }

    @Override
    public String why(CatalogEntry entry) {
      return parts.stream()
          .filter(part -> part.guess(entry) > 0)
          .map(part -> part.why(entry))
          .filter(why -> !why.isEmpty())
          .findFirst()
          .orElse("");
    }
  }
}
