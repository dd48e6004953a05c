package dev.backlot.render;

import dev.backlot.render.scene.FrameQuality;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Chooses the quality of frames drawn in motion, from what a scene's frames have cost so far. */
public final class Pacer {
  private static final double BUDGET_NANOS = 30e6;
  private static final List<FrameQuality> LADDER = List.of(FrameQuality.values());

  private final Map<FrameQuality, Double> costs = new EnumMap<>(FrameQuality.class);

  /** Starts afresh, for other models. */
  public void reset() {
    costs.clear();
  }

  /** Takes note of what a frame cost. */
  public void record(FrameQuality quality, long nanos) {
    double cost = costs.merge(quality, (double) nanos, (old, latest) -> (old + latest) / 2);
    // Each step halves the pixels, so with this much to spare the step above is worth a new try.
    if (quality.compareTo(FrameQuality.DRAFT) > 0 && cost < BUDGET_NANOS / 2.5) {
      costs.remove(LADDER.get(LADDER.indexOf(quality) - 1));
    }
  }

  /** Returns the best quality that is fast enough, or that has not been tried and may be. */
  public FrameQuality inMotion() {
    double refined = costs.getOrDefault(FrameQuality.REFINED, Double.POSITIVE_INFINITY);
    for (FrameQuality quality : LADDER) {
      double guess =
          quality.simplified() ? 0 : quality == FrameQuality.FULL ? refined / 2 : refined;
      if (costs.getOrDefault(quality, guess) <= BUDGET_NANOS) {
        return quality;
      }
    }
    // Nothing is fast enough. Where the triangles take the time, giving up pixels gains little.
    double enough = 1.3 * Collections.min(costs.values());
    return costs.entrySet().stream()
        .filter(cost -> cost.getValue() <= enough)
        .findFirst()
        .orElseThrow()
        .getKey();
  }
}
