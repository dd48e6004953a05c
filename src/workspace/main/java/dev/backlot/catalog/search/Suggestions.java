package dev.backlot.catalog.search;

import dev.backlot.base.CaseFold;
import java.util.Comparator;
import java.util.List;

/** Says what a mistyped word may have meant. */
final class Suggestions {
  private static final int MOST_LISTED = 12;
  private static final int MOST_SLIPS = 2;

  private Suggestions() {}

  /**
   * Returns a sentence that offers the nearest choice, or else lists them; empty if there is none.
   */
  static String among(List<String> choices, String typed) {
    return choices.stream()
        .filter(
            choice ->
                CaseFold.of(choice).startsWith(typed)
                    || slips(CaseFold.of(choice), typed)
                        <= Math.min(MOST_SLIPS, typed.length() / 2))
        .min(Comparator.comparingInt(choice -> slips(CaseFold.of(choice), typed)))
        .map(near -> "Did you mean '" + near + "'?")
        .orElseGet(
            () ->
                choices.isEmpty() || choices.size() > MOST_LISTED
                    ? ""
                    : "Try " + String.join(", ", choices) + ".");
  }

  /** Counts the letters to add, drop, change or swap. */
  private static int slips(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int changed = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(changed, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
