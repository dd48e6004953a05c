package dev.backlot.demo;

import java.util.List;
import java.util.stream.Stream;

/** Three channels from 0 to 1, as an image stores them. */
record Colour(double red, double green, double blue) {
  static Colour of(int rgb) {
    return new Colour((rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0);
  }

  Colour mix(int other, double amount) {
    return mix(of(other), amount);
  }

  Colour mix(Colour other, double amount) {
    double t = clamp(amount);
    return new Colour(
        red + (other.red - red) * t,
        green + (other.green - green) * t,
        blue + (other.blue - blue) * t);
  }

  Colour times(double factor) {
    return new Colour(red * factor, green * factor, blue * factor);
  }

  int rgb() {
    return toByte(red) << 16 | toByte(green) << 8 | toByte(blue);
  }

  /** Returns the channels with the sRGB curve taken off. */
  List<Float> linear() {
    return Stream.of(red, green, blue)
        .map(c -> c <= 0.04045 ? c / 12.92 : Math.pow((c + 0.055) / 1.055, 2.4))
        .map(c -> Math.round(c * 1000) / 1000f)
        .toList();
  }

  private static int toByte(double channel) {
    return (int) Math.round(clamp(channel) * 255);
  }

  private static double clamp(double value) {
    return Math.max(0, Math.min(1, value));
  }
}
