package dev.backlot.catalog;

import java.text.Normalizer;
import java.util.Locale;

/** Compares and matches file names as a person reads them. */
final class Names {
  private Names() {}

  /** Returns one spelling for all letter cases and Unicode normal forms. */
  static String fold(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** Orders runs of digits by their value, and a folder's children straight after it. */
  static int compare(String a, String b) {
    int i = 0;
    int j = 0;
    while (i < a.length() && j < b.length()) {
      if (isDigit(a, i) && isDigit(b, j)) {
        i = skipZeros(a, i);
        j = skipZeros(b, j);
        int firstDifference = 0;
        for (; isDigit(a, i) && isDigit(b, j); i++, j++) {
          firstDifference = firstDifference != 0 ? firstDifference : a.charAt(i) - b.charAt(j);
        }
        int order = isDigit(a, i) ? 1 : isDigit(b, j) ? -1 : firstDifference;
        if (order != 0) {
          return order;
        }
      } else if (a.charAt(i) != b.charAt(j)) {
        return rank(a.charAt(i)) - rank(b.charAt(j));
      } else {
        i++;
        j++;
      }
    }
    return (a.length() - i) - (b.length() - j);
  }

  /** Matches a whole name against a pattern with {@code *} and {@code ?}, without recursion. */
  static boolean matches(String pattern, String name) {
    int p = 0;
    int n = 0;
    int star = -1;
    int resume = 0;
    while (n < name.length()) {
      char wanted = p < pattern.length() ? pattern.charAt(p) : 0;
      if (wanted == '*') {
        star = p++;
        resume = n;
      } else if (wanted == '?' || wanted == name.charAt(n)) {
        p++;
        n += wanted == '?' ? Character.charCount(name.codePointAt(n)) : 1;
      } else if (star >= 0) {
        p = star + 1;
        n = ++resume;
      } else {
        return false;
      }
    }
    while (p < pattern.length() && pattern.charAt(p) == '*') {
      p++;
    }
    return p == pattern.length();
  }

  private static int rank(char c) {
    return c == '/' ? -2 : c == '.' ? -1 : c;
  }

  private static int skipZeros(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == '0') {
      at++;
    }
    return at;
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }
}
