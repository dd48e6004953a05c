package dev.backlot.catalog.search;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.marks.Mark;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A search that should find nothing. */
public record Budget(String name, String text, Query query) {
  /**
   * Returns the saved searches that are marked as budgets, less any that would find everything, or
   * only rank it.
   */
  public static List<Budget> saved(SearchContext context) {
    return context.marks().names(Mark.Kind.BUDGET).stream()
        .flatMap(
            name ->
                context.marks().query(name).stream()
                    .map(text -> new Budget(name, text, new Query(text, context))))
        .filter(budget -> !budget.query.isEmpty() && budget.query.example().isEmpty())
        .toList();
  }

  public Stream<Problem> problemsIn(List<CatalogEntry> entries) {
    String message =
        name.isEmpty()
            ? "Is found by '" + text + "'."
            : "Is over the budget “" + name + "”: " + text;
    return entries.stream()
        .filter(query)
        .map(
            entry ->
                new Problem(
                    Problem.Kind.BUDGET,
                    entry.path(),
                    words(entry)
                        .map(words -> name.isEmpty() ? words + " " + message : words)
                        .orElse(message),
                    "Over the budget “" + name + "”"));
  }

  private Optional<String> words(CatalogEntry entry) {
    return query.limitsBrokenBy(entry).stream()
        .map(limit -> limit.words(entry.description()))
        .reduce((some, more) -> some + " " + more);
  }

  /** Returns the test for what another version of an asset would break of some budgets. */
  public static Function<Description, List<Limit>> testOf(
      List<Budget> budgets, CatalogEntry asset) {
    return version -> {
      CatalogEntry entry = asset.as(version);
      return budgets.stream()
          .filter(budget -> budget.query.test(entry))
          .<Limit>flatMap(
              budget ->
                  budget.words(entry).isPresent()
                      ? budget.query.limitsBrokenBy(entry).stream()
                      : Stream.of(new Limit.OfState("", "It is found by '" + budget.text + "'.")))
          .toList();
    };
  }

  /** Writes budgets as arguments of {@code backlot check}, quoted for a shell of this kind. */
  public static String asArguments(List<Budget> budgets, boolean powerShell) {
    return budgets.stream()
        .map(
            budget ->
                "--fail '"
                    + (powerShell
                        ? budget.text.replaceAll("['\u2018-\u201B]", "$0$0")
                        : budget.text.replace("'", "'\\''"))
                    + "'")
        .collect(Collectors.joining(" "));
  }
}
