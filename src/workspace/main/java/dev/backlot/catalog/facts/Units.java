package dev.backlot.catalog.facts;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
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

  /** Writes lengths in the metric unit that suits the longest, or as they are if it is unknown. */
  public static String lengths(double metresPerUnit, double... values) {
    double longest = 0;
    for (double value : values) {
      longest = Math.max(longest, value);
    }
    double metres = longest * metresPerUnit * 1.0001;
    String unit = metres >= 1000 ? "km" : metres >= 1 ? "m" : metres >= 0.01 ? "cm" : "mm";
    double perMetre = metres >= 1000 ? 0.001 : metres >= 1 ? 1 : metres >= 0.01 ? 100 : 1000;
    List<String> figures = new ArrayList<>();
    for (double value : values) {
      double length = value < 1e-6 * longest ? 0 : value;
      figures.add(figure(metresPerUnit > 0 ? length * metresPerUnit * perMetre : length));
    }
    String text = String.join(" × ", figures);
    return text + " " + (metresPerUnit > 0 ? unit : text.equals("1") ? "unit" : "units");
  }

  /** Writes three significant digits, or the whole number if it has more. */
  public static String figure(double value) {
    if (!Double.isFinite(value)) {
      return String.valueOf(value);
    }
    return Math.abs(value) >= 1000
        ? String.format(Locale.ROOT, "%.0f", value)
        : new BigDecimal(value, THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  private static String scaled(long number, String... units) {
    double value = (double) number;
    int unit = 0;
    for (; value >= 999.5 && unit < units.length - 1; unit++) {
      value /= 1000;
    }
    return figure(value) + units[unit];
  }

  public static String date(Instant time) {
    return DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH)
        .format(time.atZone(ZoneId.systemDefault()));
  }
}
