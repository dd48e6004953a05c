package dev.backlot.ui.common;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Locale;

/** Numbers as the window writes them. */
public final class Units {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Units() {}

  /** "1,204". */
  public static String count(long number) {
    return NumberFormat.getIntegerInstance(Locale.US).format(number);
  }

  /** "1 asset", "1,204 assets". */
  public static String count(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** "980", "12.4k", "1.05M". */
  public static String brief(long number) {
    return scaled(number, "", "k", "M", "G");
  }

  /** "512 B", "61.3 MB". */
  public static String bytes(long bytes) {
    return scaled(bytes, " B", " kB", " MB", " GB", " TB");
  }

  /** "3 ms", "1.25 s". */
  public static String duration(long nanos) {
    return scaled(Math.round(nanos / 1e6), " ms", " s");
  }

  /** Three significant digits: "0.0425", "3.2", "1200". */
  public static String measure(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }

  private static String scaled(long number, String... units) {
    double value = (double) number;
    int unit = 0;
    for (; value >= 999.5 && unit < units.length - 1; unit++) {
      value /= 1000;
    }
    return measure(value) + units[unit];
  }
}
