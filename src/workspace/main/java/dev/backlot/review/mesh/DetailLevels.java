package dev.backlot.review.mesh;

import dev.backlot.format.Model;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Finds a model's levels of detail. */
public final class DetailLevels {
  private DetailLevels() {}

  /** Returns the level of each node that has one; nothing if there is only one level. */
  public static Map<Integer, Integer> of(Model model) {
    Map<Integer, Integer> levels = new HashMap<>();
    for (int node = 0; node < model.nodes().size(); node++) {
      if (model.nodes().get(node).level().index() >= 0) {
        levels.put(node, model.nodes().get(node).level().index());
      }
    }
    return Set.copyOf(levels.values()).size() > 1 ? levels : Map.of();
  }
}
