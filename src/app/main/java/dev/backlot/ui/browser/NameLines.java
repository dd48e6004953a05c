package dev.backlot.ui.browser;

import java.util.function.ToDoubleFunction;

/**
 * A file name on one line or two. Asset names are long, have no spaces and differ in the middle, so
 * they are broken after a separator where JavaFX would cut them short.
 */
record NameLines(String first, String second) {
  private static final String SEPARATORS = "_- ";

  static NameLines of(String name, double room, ToDoubleFunction<String> width) {
    double whole = width.applyAsDouble(name);
    if (whole <= room) {
      return new NameLines(name, "");
    }
    int fits = Math.max(1, (int) (name.length() * room / whole));
    while (fits > 1 && width.applyAsDouble(name.substring(0, fits)) > room) {
      fits--;
    }
    // A break that leaves too much for the second line is worse than one inside a word.
    int earliest = Math.max(1, Math.min(fits - 3, name.length() - fits));
    int at = fits;
    while (at >= earliest && !startsWord(name, at)) {
      at--;
    }
    at =
        at >= earliest
            ? at
            : Character.isLowSurrogate(name.charAt(Math.min(fits, name.length() - 1)))
                ? fits - 1
                : fits;
    return new NameLines(name.substring(0, at), name.substring(at));
  }

  private static boolean startsWord(String name, int at) {
    char before = name.charAt(at - 1);
    return at < name.length()
        && (name.charAt(at) == '.'
            || SEPARATORS.indexOf(before) >= 0
            || (Character.isLowerCase(before) && Character.isUpperCase(name.charAt(at))));
  }
}
