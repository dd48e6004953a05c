package dev.backlot.demo;

import static dev.backlot.demo.Noise.step;

import java.util.Map;

/** The tiling surfaces of buildings. */
final class Masonry {
  static final Surface RED_ROOF = tiling("roof.png", (u, v) -> shingles(u, v, 0xE8764A, 0xBC4634));
  static final Surface BLUE_ROOF =
      tiling("slates.png", (u, v) -> shingles(u, v, 0x5A9CC4, 0x3A6898));
  static final Surface STONE = tiling("stone.png", Masonry::stone);
  static final Surface PLASTER =
      Surface.textured(Bitmap.of("plaster.png", 128, 128, Masonry::plaster));
  static final Surface TIMBER =
      Surface.textured(Bitmap.of("timber.png", 128, 128, Masonry::timber));
  static final Surface PAINT = Surface.plain("paint", 0x2F8F8C, 0.6);
  static final Surface WINDOW = new Surface("window", 0xFFD27A, 0.3, 0, 0xC98428, Map.of());

  private Masonry() {}

  private static Surface tiling(String fileName, Bitmap.Brush brush) {
    return Surface.textured(Bitmap.of(fileName, 256, 256, brush));
  }

  /** Four rows of four rounded tiles, each row overlapping the one below. */
  private static Colour shingles(double u, double v, int light, int dark) {
    int row = (int) (v * 4);
    double down = v * 4 - row;
    double belowUpper = down - scallop(u, row - 1);
    Colour upper =
        shingle(u, row - 1, 1 + down, light, dark).times(1 + 0.12 * step(-0.12, 0, belowUpper));
    Colour own =
        shingle(u, row, down, light, dark).mix(0x3A1C28, 0.6 * step(0.3, -0.08, belowUpper));
    return upper.mix(own, step(-0.012, 0.012, belowUpper));
  }

  private static double scallop(double u, int row) {
    double across = (u * 4 + Math.floorMod(row, 2) * 0.5) % 1 * 2 - 1;
    return 0.02 + 0.4 * Math.sqrt(1 - Math.pow(Math.abs(across), 2.6));
  }

  private static Colour shingle(double u, int row, double down, int light, int dark) {
    double x = u * 4 + Math.floorMod(row, 2) * 0.5;
    double gap = step(0.45, 0.5, Math.abs(x % 1 - 0.5));
    return Colour.of(light)
        .mix(dark, Noise.hash((int) x % 4, Math.floorMod(row, 4), 3))
        .times(0.9 + 0.1 * down)
        .mix(0x3A1C28, 0.45 * gap);
  }

  private static Colour stone(double u, double v) {
    int row = (int) (v * 5);
    double x = u * 3 + Noise.hash(row, 0, 1) * 0.3 + row % 2 * 0.5;
    x += 0.13 * Math.sin(2 * Math.PI * x / 3 + row * 2.1) + 1;
    double sideways = Math.max(0, Math.abs(x % 1 - 0.5) / 3 - 0.125);
    double upright = Math.max(0, Math.abs(v * 5 % 1 - 0.5) / 5 - 0.058);
    double edge = Math.hypot(sideways, upright) + 0.008 * (Noise.tiling(u, v, 12, 12, 2) - 0.5);
    double lit = step(0.018, 0.034, edge) * (0.5 - v * 5 % 1) * 0.34;
    return Colour.of(0xC9C4B8)
        .mix(0x959CA8, Noise.hash((int) x % 3, row, 7))
        .times(0.96 + 0.08 * Noise.tiling(u, v, 8, 8, 5) + lit)
        .mix(0x686470, step(0.032, 0.037, edge));
  }

  private static Colour plaster(double u, double v) {
    return Colour.of(0xFBF0D8).mix(0xEBD6B0, step(0.35, 0.85, Noise.clouds(u, v, 3, 11)));
  }

  private static Colour timber(double u, double v) {
    double grain = 0.6 * Noise.tiling(u, v, 14, 2, 4) + 0.4 * Noise.tiling(u, v, 40, 3, 5);
    return Colour.of(0x94603A).mix(0x623A24, step(0.2, 0.85, grain));
  }
}
