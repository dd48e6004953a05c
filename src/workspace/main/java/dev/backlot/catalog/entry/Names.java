package dev.backlot.catalog.entry;

/** Compares and matches file names as a person reads them. */
public final class Names {
  private Names() {}

  /**
   * Returns a text that sorts as a person would sort the names: runs of digits by their value, and
   * a folder's children straight after it. Java compares whole strings far faster than we can
   * compare their characters.
   */
  public static String sortKey(String folded) {
    StringBuilder key = new StringBuilder(folded.length() + 4);
    for (int at = 0; at < folded.length(); ) {
      char c = folded.charAt(at);
      if (isDigit(c)) {
        while (at < folded.length() && folded.charAt(at) == '0') {
          at++;
        }
        int start = at;
        while (at < folded.length() && isDigit(folded.charAt(at))) {
          at++;
        }
        key.append('0').append((char) (at - start)).append(folded, start, at);
      } else {
        key.append(c == '/' ? '\0' : c == '.' ? '\1' : c);
        at++;
      }
    }
    return key.toString();
  }

  /** Matches a whole name against a pattern with {@code *} and {@code ?}, without recursion. */
  public static boolean matches(String pattern, String name) {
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

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
