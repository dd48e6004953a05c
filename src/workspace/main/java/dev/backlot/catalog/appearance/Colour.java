package dev.backlot.catalog.appearance;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The eleven basic colour words of English. */
public enum Colour {
  RED,
  ORANGE,
  YELLOW,
  GREEN,
  BLUE,
  PURPLE,
  PINK,
  BROWN,
  WHITE,
  GREY,
  BLACK;

  static final List<Colour> ALL = List.of(values());

  public static Optional<Colour> named(String word) {
    return Stream.of(values())
        .filter(colour -> colour.word().equals(word.equals("gray") ? "grey" : word))
        .findAny();
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns its place among a print's shares. */
  @SuppressWarnings("EnumOrdinal") // Only the cache keeps them.
  int index() {
    return ordinal();
  }

  /** Takes sRGB values from 0 to 1, and goes by their hue, saturation and value. */
  static Colour of(double red, double green, double blue) {
    double value = Math.max(red, Math.max(green, blue));
    double chroma = value - Math.min(red, Math.min(green, blue));
    if (value < 0.16 || (value < 0.3 && chroma < 0.08)) {
      return BLACK;
    } else if (chroma < 0.08 || chroma < 0.18 * value) {
      return value > 0.76 ? WHITE : GREY;
    }
    double saturation = chroma / value;
    double sixths =
        value == red
            ? (green - blue) / chroma + 6
            : value == green ? (blue - red) / chroma + 2 : (red - green) / chroma + 4;
    double hue = 60 * sixths % 360;
    if (hue < 12 || hue >= 342) {
      return saturation >= 0.48 ? RED : value > 0.68 ? PINK : BROWN;
    } else if (hue < 41) {
      return value > 0.78 && saturation > 0.58 ? ORANGE : BROWN;
    } else if (hue < 66) {
      return value > 0.62 ? YELLOW : hue < 54 ? BROWN : GREEN;
    }
    return hue < 172 ? GREEN : hue < 255 ? BLUE : hue < 300 || value < 0.62 ? PURPLE : PINK;
  }

  /** Adds up how much there is of each colour. */
  static final class Tally {
    private final double[] amounts = new double[values().length];

    void add(double red, double green, double blue, double amount) {
      amounts[of(red, green, blue).index()] += amount;
    }

    /** Returns each colour's share as a byte. */
    byte[] shares() {
      double total = DoubleStream.of(amounts).sum();
      return ByteVectors.of(amounts, total > 0 ? 1 / total : 0);
    }
  }
}
