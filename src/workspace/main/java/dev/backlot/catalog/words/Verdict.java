package dev.backlot.catalog.words;

/**
 * How well an asset fits a search.
 *
 * @param match 0 if it is not found, and else up to 1, the more the better
 * @param guess how well it may be guessed to fit. Whatever is found is guessed too.
 */
public record Verdict(double match, Guess guess) {
  public static final Verdict NO = of(0);
  public static final Verdict YES = of(1);

  /** Returns one that leaves nothing to guess. */
  public static Verdict of(double match) {
    return new Verdict(match, new Guess(match, ""));
  }

  public Verdict and(Verdict other) {
    return new Verdict(
        match * other.match,
        new Guess(
            guess.strength() * other.guess.strength(),
            guess.why().isEmpty() ? other.guess.why() : guess.why()));
  }

  public Verdict or(Verdict other) {
    return new Verdict(Math.max(match, other.match), guess.or(other.guess));
  }
}
