package dev.backlot.catalog.search;

import dev.backlot.catalog.appearance.Appearance;
import dev.backlot.catalog.appearance.Colour;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.words.Phrase;
import dev.backlot.catalog.words.Verdict;
import java.util.List;
import java.util.Optional;

/** Finds assets by their words. A word that names a colour also finds what looks so. */
final class PlainWords implements Term {
  final boolean namesColour;

  private final Phrase phrase;
  private final SearchContext context;
  private final List<Optional<Colour>> colours;

  PlainWords(String typed, SearchContext context, boolean wholeOnly) {
    this.context = context;
    phrase = new Phrase(typed, context.vocabulary(), wholeOnly);
    colours = phrase.words().stream().map(Colour::named).toList();
    namesColour = colours.stream().anyMatch(Optional::isPresent);
  }

  /** Returns the share of a colour, if the asset looks mostly so. */
  static double colourScore(CatalogEntry entry, Colour colour) {
    Appearance appearance = entry.appearance().orElse(new Appearance.Unknown());
    return appearance.looks(colour) ? appearance.share(colour) : 0;
  }

  @Override
  public Verdict judge(CatalogEntry entry) {
    return phrase.judge(
        entry.words(context.vocabulary(), context.marks()),
        !namesColour
            ? word -> 0
            : word ->
                colours.get(word).isEmpty()
                    ? 0
                    : Math.sqrt(colourScore(entry, colours.get(word).get())) * 0.9);
  }
}
