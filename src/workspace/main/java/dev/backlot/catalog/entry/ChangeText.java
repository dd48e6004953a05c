package dev.backlot.catalog.entry;

import dev.backlot.review.changes.Change;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts what differs between two assets into words. */
public final class ChangeText {
  private static final int MOST_NAMED = 12;

  private static final Map<String, String> TITLES =
      Map.of(
          "metresPerUnit", "metres in a unit",
          "textures", "maps",
          "uvs", "UVs",
          "colours", "vertex colours",
          "weights", "skin weights",
          "materialUse", "faces' materials");

  private ChangeText() {}

  /** Names a change for the window. */
  public static String title(Change change) {
    return TITLES.getOrDefault(change.what(), change.what());
  }

  /** Gives one side of a change for the window, where a hash would be taken for a colour. */
  public static String plain(Change change, boolean after) {
    return of(change, after ? change.after() : change.before())
        .replaceFirst("^#\\p{XDigit}{6}$", after ? "changed" : "as before")
        .replaceAll(" #\\p{XDigit}{6}(?=, | and |$)", after ? " (changed)" : "");
  }

  /** Takes one of the change's two values. */
  public static String of(Change change, @Nullable Object value) {
    if (value instanceof List<?> list && !list.isEmpty()) {
      return list.stream()
              .limit(MOST_NAMED)
              .map(each -> of(change, each))
              .collect(Collectors.joining(change.what().equals("size") ? " × " : ", "))
          + (list.size() > MOST_NAMED
              ? " and " + Units.count(list.size() - MOST_NAMED) + " more"
              : "");
    } else if (value instanceof Long number) {
      return change.what().equals("memory") ? Units.bytes(number) : Units.count(number);
    } else if (value instanceof Float number) {
      return new BigDecimal(number.toString(), new MathContext(6))
          .stripTrailingZeros()
          .toPlainString();
    }
    // A little of a hash is enough to show that two differ.
    return value == null || value instanceof List<?>
        ? "none"
        : value.toString().replaceFirst("(#\\p{XDigit}{6})\\p{XDigit}{10}$", "$1");
  }

  /** "+1,204 triangles, 1 material removed". */
  public static String line(List<Change> changes) {
    return changes.stream()
        .map(Change::words)
        .filter(words -> !words.isEmpty())
        .collect(Collectors.joining(", "));
  }
}
