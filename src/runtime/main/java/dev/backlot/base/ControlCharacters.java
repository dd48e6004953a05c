package dev.backlot.base;

import java.util.regex.Pattern;

/** A file's name may hold what a terminal or a spreadsheet would take for an order. */
public final class ControlCharacters {
  private static final Pattern ANY = Pattern.compile("\\p{Cc}");

  private ControlCharacters() {}

  /** The escapes are those of JSON, so that a line of JSON stays valid. */
  public static String escape(String text) {
    return ANY.matcher(text).replaceAll(c -> "\\\\u%04x".formatted((int) c.group().charAt(0)));
  }
}
