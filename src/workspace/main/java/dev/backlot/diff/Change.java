package dev.backlot.diff;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One way in which two versions differ.
 *
 * @param what the name of a field of {@code inspect}, where there is one
 * @param summary for a line that sums up a save, such as "+1,204 triangles"; empty if another
 *     change says it
 */
public record Change(String what, String title, Side before, Side after, String summary) {
  /**
   * One version's part in it.
   *
   * @param value for JSON: a number, a text, a list of either, or null
   */
  public record Side(@Nullable Object value, String words) {}

  /** "+1,204 triangles, 1 material removed". */
  public static String line(List<Change> changes) {
    return changes.stream()
        .map(Change::summary)
        .filter(words -> !words.isEmpty())
        .collect(Collectors.joining(", "));
  }
}
