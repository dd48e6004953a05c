package dev.backlot.catalog.appearance;

/** What an asset looks like, whatever its name, format, scale or place. */
public sealed interface Appearance permits ShapePrint, PicturePrint, Appearance.Unknown {

  /** Returns how much of what is seen has a colour, from 0 to 1. */
  double share(Colour colour);

  /** Tells whether the other is the same mesh or the same picture, saved in another way. */
  boolean isTwinOf(Appearance other);

  /** Returns the way to measure how unlike this one others are. */
  Distance distance();

  /** Tells whether a colour is the main one, or covers much of it. */
  default boolean looks(Colour colour) {
    double own = share(colour);
    for (int i = 0; own >= 0.2 && own < 0.4 && i < Colour.ALL.size(); i++) {
      if (share(Colour.ALL.get(i)) > own) {
        return false;
      }
    }
    return own >= 0.2;
  }

  /** How unlike one asset others are: 0 for the same, and infinite for another kind. */
  interface Distance {
    /** Is quick, and hardly ever more than {@link #exact}. */
    double rough(Appearance other);

    double exact(Appearance other);
  }

  /** That of an asset which shows nothing, or cannot be read. */
  record Unknown() implements Appearance, Distance {

    @Override
    public double share(Colour colour) {
      return 0;
    }

    @Override
    public boolean isTwinOf(Appearance other) {
      return false;
    }

    @Override
    public Distance distance() {
      return this;
    }

    @Override
    public double rough(Appearance other) {
      return Double.POSITIVE_INFINITY;
    }

    @Override
    public double exact(Appearance other) {
      return Double.POSITIVE_INFINITY;
    }
  }
}
