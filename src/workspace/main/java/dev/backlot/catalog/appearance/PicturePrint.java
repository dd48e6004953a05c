package dev.backlot.catalog.appearance;

import dev.backlot.format.Texture;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The appearance of a texture.
 *
 * @param colours the share of each {@link Colour}
 * @param tints the mean red, green and blue of 4 by 4 cells
 * @param layout how much lighter than the mean each of 16 by 16 cells is, in units of four times
 *     the contrast
 * @param grain how much neighbours differ, at two scales: along the smoother direction, and across
 *     it
 * @param contrast the standard deviation of the cells' lightness
 * @param hash bits that most pictures with the same layout share
 */
@SuppressWarnings("ArrayRecordComponent") // It is compared by its distance, never by equals.
public record PicturePrint(
    byte[] colours,
    byte[] tints,
    byte[] layout,
    byte[] grain,
    double contrast,
    double aspect,
    byte[] hash)
    implements Appearance {
  /** How many numbers {@link #bucket} takes. */
  public static final int BUCKETS = 8;

  private static final int FINE = 64;
  private static final int CELLS = 16;

  /** One step of an 8-bit channel. With less contrast than that, a layout is only noise. */
  private static final double STEP = 1 / 255.0;

  static PicturePrint of(Texture texture) {
    Colour.Tally tally = new Colour.Tally();
    double[] tints = new double[4 * 4 * 3];
    double[] fine = new double[FINE * FINE];
    TexelReader texels = new TexelReader(texture, 2 * FINE);
    double[] rgba = new double[4];
    for (int cell = 0; cell < fine.length; cell++) {
      int x = cell % FINE;
      int y = cell / FINE;
      double[] mean = meanOfCell(texels, x, y, rgba);
      tally.add(mean[0] / mean[3], mean[1] / mean[3], mean[2] / mean[3], mean[3]);
      for (int channel = 0; channel < 3; channel++) {
        double overGrey = mean[channel] + (1 - mean[3]) / 2;
        tints[3 * (y * 4 / FINE * 4 + x * 4 / FINE) + channel] += overGrey;
        fine[cell] += overGrey * (channel == 0 ? 0.3 : channel == 1 ? 0.59 : 0.11);
      }
    }
    double[] cells = new double[CELLS * CELLS];
    for (int i = 0; i < fine.length; i++) {
      cells[i / FINE * CELLS / FINE * CELLS + i % FINE * CELLS / FINE] +=
          fine[i] * cells.length / fine.length;
    }
    double mean = DoubleStream.of(cells).sum() / cells.length;
    Arrays.setAll(cells, i -> cells[i] - mean);
    double contrast =
        Math.sqrt(DoubleStream.of(cells).map(cell -> cell * cell).sum() / cells.length);
    byte[] layout = ByteVectors.of(cells, contrast < STEP ? 0 : 1 / (4 * contrast));
    return new PicturePrint(
        tally.shares(),
        ByteVectors.of(tints, 16.0 / fine.length),
        layout,
        ByteVectors.of(DoubleStream.concat(grain(fine, FINE), grain(cells, CELLS)).toArray(), 1),
        contrast,
        (double) texture.facts().width() / texture.facts().height(),
        hash(layout));
  }

  /** Returns a colour that is multiplied by its alpha. */
  private static double[] meanOfCell(TexelReader texels, int x, int y, double[] rgba) {
    int steps = Math.max(texels.width, texels.height) == 2 * FINE ? 2 : 4;
    double[] mean = new double[4];
    for (int i = 0; i < steps * steps; i++) {
      int row = i / steps;
      texels.read(
          (int) ((x + (i % steps + 0.5) / steps) * texels.width / FINE),
          (int) ((y + (row + 0.5) / steps) * texels.height / FINE),
          rgba);
      for (int channel = 0; channel < 4; channel++) {
        mean[channel] += (channel == 3 ? 1 : rgba[channel]) * rgba[3] / (steps * steps);
      }
    }
    return mean;
  }

  private static DoubleStream grain(double[] cells, int side) {
    return IntStream.of(1, side)
        .mapToDouble(
            step ->
                Math.sqrt(
                    IntStream.range(step, cells.length)
                        .filter(i -> step > 1 || i % side > 0)
                        .mapToDouble(i -> Math.abs(cells[i] - cells[i - step]))
                        .average()
                        .orElseThrow()))
        .sorted();
  }

  /** Each bit says on which side of a fixed random plane the layout lies. */
  private static byte[] hash(byte[] layout) {
    Random planes = new Random(1);
    byte[] hash = new byte[2 * BUCKETS];
    for (int bit = 0; bit < 8 * hash.length; bit++) {
      int sum = 0;
      int signs = 0;
      for (int i = 0; i < layout.length; i++) {
        signs = i % 32 == 0 ? planes.nextInt() : signs >> 1;
        sum += (2 * (signs & 1) - 1) * layout[i];
      }
      hash[bit / 8] = (byte) (2 * hash[bit / 8] + (sum > 0 ? 1 : 0));
    }
    return hash;
  }

  /** Returns one of several keys. Twins nearly always have one in common, and others seldom. */
  public int bucket(int number) {
    return number << 16 | (hash[2 * number] & 255) << 8 | (hash[2 * number + 1] & 255);
  }

  @Override
  public double share(Colour colour) {
    return colours[colour.index()] / ByteVectors.ONE;
  }

  @Override
  public boolean isTwinOf(Appearance appearance) {
    if (!(appearance instanceof PicturePrint other) || Math.abs(aspect / other.aspect - 1) > 0.03) {
      return false;
    }
    double tint = ByteVectors.largestDifference(tints, other.tints);
    if (contrast < STEP || other.contrast < STEP) {
      // Two fine patterns may well have the same mean.
      return tint < 3 * STEP
          && Math.max(grain[1], other.grain[1]) / ByteVectors.ONE < Math.sqrt(STEP / 2);
    }
    // What a JPEG's rounding and another way of halving do to a cell
    double noise = Math.min(0.3, 0.07 + 0.4 * STEP / contrast) / 4;
    return tint < 12 * STEP
        && Math.abs(contrast / other.contrast - 1) < 0.15
        && ByteVectors.meanDifference(layout, other.layout) < noise
        && ByteVectors.largestDifference(layout, other.layout) < 6 * noise;
  }

  @Override
  public Distance distance() {
    List<byte[]> turns = IntStream.range(0, 8).mapToObj(this::turned).toList();
    return new Distance() {
      @Override
      public double rough(Appearance appearance) {
        return appearance instanceof PicturePrint other
            ? 2 * ByteVectors.meanDifference(colours, other.colours)
                + 3 * ByteVectors.meanDifference(grain, other.grain)
                + tintDifference(other)
            : Double.POSITIVE_INFINITY;
      }

      @Override
      public double exact(Appearance appearance) {
        return rough(appearance)
            + (appearance instanceof PicturePrint other
                ? turns.stream()
                    .mapToDouble(turn -> ByteVectors.meanDifference(turn, other.layout))
                    .min()
                    .orElseThrow()
                : 0);
      }
    };
  }

  private double tintDifference(PicturePrint other) {
    int[] sums = new int[3];
    for (int i = 0; i < tints.length; i++) {
      sums[i % 3] += tints[i] - other.tints[i];
    }
    return 2
        * (Math.abs(sums[0]) + Math.abs(sums[1]) + Math.abs(sums[2]))
        / ByteVectors.ONE
        / tints.length;
  }

  /** The three bits of the way flip it sideways, upside down, and over its diagonal. */
  private byte[] turned(int way) {
    byte[] turned = new byte[layout.length];
    for (int i = 0; i < turned.length; i++) {
      int x = (way & 1) == 0 ? i % CELLS : CELLS - 1 - i % CELLS;
      int y = (way & 2) == 0 ? i / CELLS : CELLS - 1 - i / CELLS;
      turned[i] = layout[(way & 4) == 0 ? y * CELLS + x : x * CELLS + y];
    }
    return turned;
  }
}
