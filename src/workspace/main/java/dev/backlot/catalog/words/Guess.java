package dev.backlot.catalog.words;

/**
 * Why an asset that lacks a word may be meant all the same.
 *
 * @param strength from 0 to 1
 * @param why a few words for the user
 */
public record Guess(double strength, String why) {
  /** What is weaker is offered only when little else is found. */
  public static final double STRONG = 0.25;

  static final Guess NONE = new Guess(0, "");

  Guess or(Guess other) {
    return other.strength > strength ? other : this;
  }
}
