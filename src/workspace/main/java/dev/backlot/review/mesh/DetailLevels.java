package dev.backlot.review.mesh;

import dev.backlot.format.Model;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a model's levels of detail: the file's own groups, or else nodes with names like rock_LOD1.
 */
public final class DetailLevels {
  private static final Pattern NAME =
      Pattern.compile("(?i)(?:^|[-_ .])lod[-_ ]?(\\d{1,2})(?:$|[-_ ./])");

  private DetailLevels() {}

  /** Returns the level of each node that has one; nothing if there is only one level. */
  public static Map<Integer, Integer> of(Model model) {
    Map<Integer, Integer> levels = new HashMap<>(model.extras().levels());
    for (int node = 0; model.extras().levels().isEmpty() && node < model.nodes().size(); node++) {
      Matcher name = NAME.matcher(model.nodes().get(node).name());
      if (name.find()) {
        levels.put(node, Integer.parseInt(name.group(1)));
      }
    }
    return Set.copyOf(levels.values()).size() > 1 ? levels : Map.of();
  }
}
