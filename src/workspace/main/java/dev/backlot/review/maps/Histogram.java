package dev.backlot.review.maps;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.render.Renderer;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** How a texture's values are spread, for red, green, blue and alpha. */
public final class Histogram {
  public static final int BINS = 256;

  /** An HDR image's bins run from this many stops below 1 to as many above. */
  public static final int STOPS = 12;

  /** Few enough that a frame does not wait long behind them. */
  private static final int TEXELS_AT_ONCE = 1 << 18;

  public final PixelFormat format;
  private final long[][] counts = new long[4][BINS];
  private final float[] least = {Float.NaN, Float.NaN, Float.NaN, Float.NaN};
  private final float[] greatest = least.clone();
  private long notNumbers;
  private long infinite;

  private Histogram(PixelFormat format) {
    this.format = format;
  }

  /** Blocks. The renderer reads the texels, since it decodes every format. */
  public static Histogram of(Texture texture, Renderer renderer, BooleanSupplier unwanted) {
    Histogram histogram = new Histogram(texture.format());
    Texture.Level top = texture.levels().get(0);
    int rows = Math.max(4, TEXELS_AT_ONCE / top.width() & ~3);
    for (int face = 0; face < top.faces().size(); face++) {
      for (int y = 0; y < top.height(); y += rows) {
        if (unwanted.getAsBoolean()) {
          throw new CancellationException();
        }
        histogram.add(renderer.rows(texture, face, y, Math.min(rows, top.height() - y)).join());
      }
    }
    return histogram;
  }

  private void add(float[] values) {
    boolean hdr = format.hdr();
    boolean signed = format == PixelFormat.BC4_SIGNED || format == PixelFormat.BC5_SIGNED;
    for (int i = 0; i < values.length; i++) {
      float value = values[i];
      int channel = i & 3;
      if (Float.isFinite(value)) {
        least[channel] = least[channel] < value ? least[channel] : value;
        greatest[channel] = greatest[channel] > value ? greatest[channel] : value;
        double place =
            hdr
                ? Math.log(Math.max(0, value)) / Math.log(2) / STOPS / 2 + 0.5
                : signed ? value / 2 + 0.5 : value;
        counts[channel][(int) Math.max(0, Math.min(BINS - 1, place * (BINS - 1) + 0.5))]++;
      } else if (Float.isNaN(value)) {
        notNumbers++;
      } else {
        infinite++;
      }
    }
  }

  public long count(int channel, int bin) {
    return counts[channel][bin];
  }

  /** Leaves out what is not finite; 1 is a full integer value. */
  public double least(int channel) {
    return least[channel];
  }

  public double greatest(int channel) {
    return greatest[channel];
  }

  public long notNumbers() {
    return notNumbers;
  }

  public long infinite() {
    return infinite;
  }
}
