package dev.backlot.catalog.search;

import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.Field;
import java.util.Locale;

/** A term of a search, taken as a rule that what it finds has broken. */
public sealed interface Limit {
  String OFF_FLOOR = "offfloor";

  /** Says what is wrong, for someone who has never seen the search. */
  String words(Description asset);

  /**
   * A number that is too large, or too small.
   *
   * @param bound the last that is allowed
   */
  record OfMeasure(Field field, boolean isUpper, double bound) implements Limit {
    @Override
    public String words(Description asset) {
      String own =
          field.unit() == Field.Unit.COUNT
              ? field.words(asset) + " " + field.title().toLowerCase(Locale.ROOT)
              : field.title() + " " + field.words(field.number(asset));
      return own + (isUpper ? "; the limit is " : "; the least is ") + field.words(bound) + ".";
    }
  }

  /** An {@code is:} term. */
  record OfState(String state, String sentence) implements Limit {
    @Override
    public String words(Description asset) {
      return sentence;
    }
  }
}
