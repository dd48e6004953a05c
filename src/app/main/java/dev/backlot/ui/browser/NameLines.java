package dev.backlot.ui.browser;

import java.util.function.ToDoubleFunction;

/**
 * A file name on one line or two. Asset names are long, have no spaces and differ in the middle, so
 * they are broken between words where JavaFX would cut them short.
 */
record NameLines(String first, String second) {
  private static final String SEPARATORS = "_- ";

  /**
   * Words in the middle that do not fit are left out. A word that is wider than the room stays
   * whole on its line, for the label to shorten.
   */
  static NameLines of(String name, double room, ToDoubleFunction<String> width) {
    int at = name.length();
    for (int next = at - 1; next > 0 && width.applyAsDouble(name.substring(0, at)) > room; next--) {
      at = startsWord(name, next) ? next : at;
    }
    String rest = name.substring(at);
    for (int next = at + 1;
        next < name.lastIndexOf('.') && width.applyAsDouble(rest) > room;
        next++) {
      rest = startsWord(name, next) ? "…" + name.substring(next) : rest;
    }
    return new NameLines(name.substring(0, at), rest);
  }

  private static boolean startsWord(String name, int at) {
    if (name.lastIndexOf('.') > 0 && at > name.lastIndexOf('.')) {
      return false;
    }
    char before = name.charAt(at - 1);
    boolean endsCapitals = at + 1 < name.length() && Character.isLowerCase(name.charAt(at + 1));
    return name.charAt(at) == '.'
        || SEPARATORS.indexOf(before) >= 0
        || (Character.isUpperCase(name.charAt(at))
            && before != '.'
            && (!Character.isUpperCase(before) || endsCapitals));
  }
}
