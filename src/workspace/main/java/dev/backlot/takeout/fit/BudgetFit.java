package dev.backlot.takeout.fit;

import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.search.Limit;
import dev.backlot.importer.reduce.Pivot;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** Changes a fit, a step at a time, towards one whose result keeps some limits. */
final class BudgetFit {
  private static final int SMALLEST_MAP = 64;
  private static final int FEWEST_TRIANGLES = 12;

  private BudgetFit() {}

  /**
   * Returns the next fit to try.
   *
   * @param result of this fit
   * @throws IOException if nothing more can be done about the limits that it breaks
   */
  static Fit next(Fit fit, Description result, List<Limit> broken) throws IOException {
    Fit next = fit;
    for (Limit limit : broken) {
      next = next.edit(own -> meet(limit, result, own));
    }
    if (next.equals(fit)) {
      throw new IOException(
          "It cannot be made to fit. "
              + broken.stream().map(limit -> limit.words(result)).collect(Collectors.joining(" ")));
    }
    return next;
  }

  private static void meet(Limit limit, Description result, Fit.Builder fit) {
    if (limit instanceof Limit.OfState state && state.state().equals(Limit.OFF_FLOOR)) {
      fit.pivot = Pivot.BOTTOM;
    } else if (limit instanceof Limit.OfMeasure most && most.isUpper()) {
      double share = most.bound() / most.field().number(result);
      switch (most.field()) {
        case TRIANGLES -> fit.triangles = Math.min(fit.triangles, Math.max(1, (long) most.bound()));
        case VERTICES -> fewerTriangles(result, share, fit);
        case MAP, WIDTH, HEIGHT ->
            fit.maxSize = Math.max(1, (int) (Field.MAP.number(result) * share));
        case METRES -> {
          fit.scale *= 0.9999 * share;
          fit.height *= 0.9999 * share;
        }
        case MEMORY, FILE -> lighter(result, most.field(), share, fit);
        default -> {}
      }
    }
  }

  /** Shrinks the maps while they are most of it, and else the mesh. */
  private static void lighter(Description result, Field field, double share, Fit.Builder fit) {
    int side = (int) Field.MAP.number(result);
    double mesh = result.facts() instanceof Facts.OfModel model ? model.contents().bytes() : 0;
    if (side > SMALLEST_MAP && mesh < field.number(result) * Math.max(0.5, share)) {
      fit.maxSize = Integer.highestOneBit(side - 1);
    } else {
      fewerTriangles(result, Math.min(0.8, share), fit);
    }
  }

  private static void fewerTriangles(Description result, double share, Fit.Builder fit) {
    double triangles = Field.TRIANGLES.number(result);
    if (triangles > FEWEST_TRIANGLES) {
      fit.triangles =
          Math.min(fit.triangles, Math.max(FEWEST_TRIANGLES, (long) (0.97 * share * triangles)));
    }
  }
}
