package dev.backlot.catalog.appearance;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The appearance of a model: what is seen of it from six sides.
 *
 * @param colours the share of each {@link Colour}
 * @param sides of its box, on a scale from the thinnest that counts to the longest
 * @param views for each axis, from either end, a grid of cells. A cell has how much of the surface
 *     faces along X, Y and Z, and how near it is.
 * @param means of each of those along each axis, which no mirror changes
 */
@SuppressWarnings("ArrayRecordComponent") // It is compared by its distance, never by equals.
public record ShapePrint(byte[] colours, byte[] sides, byte[] views, byte[] means, Moments moments)
    implements Appearance {
  static final int CELLS = 4;
  static final int CHANNELS = 4;
  static final int NEARNESS = 3;
  public static final int LENGTH = 6 * CELLS * CELLS * CHANNELS;

  private static final int[][] AXIS_ORDERS = {
    {0, 1, 2}, {2, 1, 0}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}
  };
  private static final double SIDES_WEIGHT = 0.15;
  private static final double COLOUR_WEIGHT = 0.1;

  /** A table is not a bed on its side. Being a factor, this leaves a turned twin at no distance. */
  private static final double TIPPED_OVER = 1.2;

  /**
   * Returns where a cell is in {@link #views}. Of its three coordinates, that along the axis is 0
   * or the last.
   */
  static int indexOf(int axis, int[] cell) {
    return CHANNELS
        * (((2 * axis + (cell[axis] == 0 ? 0 : 1)) * CELLS + cell[(axis + 1) % 3]) * CELLS
            + cell[(axis + 2) % 3]);
  }

  @Override
  public double share(Colour colour) {
    return colours[colour.index()] / ByteVectors.ONE;
  }

  @Override
  public boolean isTwinOf(Appearance appearance) {
    return appearance instanceof ShapePrint other && moments.matches(other.moments);
  }

  /** Takes the nearest of the 48 ways to turn or mirror a box. */
  @Override
  public Distance distance() {
    List<ShapePrint> ways =
        IntStream.range(0, 48).mapToObj(way -> turned(AXIS_ORDERS[way / 8], way % 8)).toList();
    ShapePrint[] orders =
        IntStream.range(0, 6).mapToObj(order -> ways.get(8 * order)).toArray(ShapePrint[]::new);
    return new Distance() {
      @Override
      public double rough(Appearance appearance) {
        double least = Double.POSITIVE_INFINITY;
        if (appearance instanceof ShapePrint other) {
          for (ShapePrint own : orders) {
            least =
                Math.min(
                    least,
                    ByteVectors.meanDifference(own.means, other.means)
                        + SIDES_WEIGHT * 3 * ByteVectors.meanDifference(own.sides, other.sides));
          }
          least += COLOUR_WEIGHT * ByteVectors.meanDifference(colours, other.colours);
        }
        return least;
      }

      @Override
      public double exact(Appearance appearance) {
        double least = Double.POSITIVE_INFINITY;
        for (int way = 0; way < 48 && appearance instanceof ShapePrint other; way++) {
          boolean upright = AXIS_ORDERS[way / 8][1] == 1 && (way & 2) == 0;
          ShapePrint own = ways.get(way);
          double factor = upright ? 1 : TIPPED_OVER;
          double rest = own.boxAndColourDistance(other);
          double views = ByteVectors.meanDifference(own.views, other.views, least / factor - rest);
          least = Math.min(least, (views + rest) * factor);
        }
        return least;
      }
    };
  }

  private double boxAndColourDistance(ShapePrint other) {
    return SIDES_WEIGHT * 3 * ByteVectors.meanDifference(sides, other.sides)
        + COLOUR_WEIGHT * ByteVectors.meanDifference(colours, other.colours);
  }

  public static ShapePrint of(byte[] colours, byte[] sides, byte[] views, Moments moments) {
    double[] means = new double[3 * CHANNELS];
    for (int i = 0; i < LENGTH; i++) {
      means[i / (LENGTH / 3) * CHANNELS + i % CHANNELS] += views[i] / ByteVectors.ONE;
    }
    return new ShapePrint(
        colours, sides, views, ByteVectors.of(means, (double) means.length / LENGTH), moments);
  }

  /** Makes each axis the one that the order names, and mirrors those whose bits are set. */
  private ShapePrint turned(int[] order, int mirrors) {
    byte[] turned = new byte[LENGTH];
    for (int face = 0; face < LENGTH / CHANNELS; face++) {
      int axis = face / (2 * CELLS * CELLS);
      int[] from = new int[3];
      from[axis] = face / (CELLS * CELLS) % 2 * (CELLS - 1);
      from[(axis + 1) % 3] = face / CELLS % CELLS;
      from[(axis + 2) % 3] = face % CELLS;
      int[] to = new int[3];
      for (int i = 0; i < 3; i++) {
        to[order[i]] = (mirrors >> i & 1) == 0 ? from[i] : CELLS - 1 - from[i];
      }
      for (int channel = 0; channel < CHANNELS; channel++) {
        turned[indexOf(order[axis], to) + (channel == NEARNESS ? channel : order[channel])] =
            views[CHANNELS * face + channel];
      }
    }
    byte[] turnedSides = new byte[3];
    for (int i = 0; i < 3; i++) {
      turnedSides[order[i]] = sides[i];
    }
    return of(colours, turnedSides, turned, moments);
  }
}
