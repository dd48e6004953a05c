package dev.backlot.demo;

import static dev.backlot.demo.Noise.step;
import static dev.backlot.demo.Solids.lathe;

import dev.backlot.demo.Surface.Use;
import java.util.EnumMap;
import java.util.Map;

/**
 * Two pieces whose detail is all in their maps: colour, normal, occlusion, roughness, metal, glow.
 */
final class Showpieces {
  private static final Colour BLACK = Colour.of(0);
  private static final Colour BRASS = Colour.of(0xF2C56A);
  private static final Colour STEEL = Colour.of(0xC4CAD2);
  private static final double LANTERN_HEIGHT = 0.9;

  private Showpieces() {}

  /** What a surface is like at one point. Its height is in metres. */
  private record Spot(Colour colour, double height, double roughness, double metal, Colour glow) {
    static Spot metal(Colour colour, double height, double roughness) {
      return new Spot(colour, height, roughness, 1, BLACK);
    }

    Spot under(Spot top, double cover) {
      return new Spot(
          colour.mix(top.colour, cover),
          height + (top.height - height) * cover,
          roughness + (top.roughness - roughness) * cover,
          metal + (top.metal - metal) * cover,
          glow.mix(top.glow, cover));
    }
  }

  private interface Relief {
    Spot at(double u, double v);
  }

  static Prop shield() {
    Surface face = bake("shield", 512, 512, 1, Showpieces::shieldFace, false);
    Shape front =
        lathe(
                48, 0.5, 0, 0.495, 0.018, 0.47, 0.032, 0.36, 0.058, 0.24, 0.075, 0.115, 0.084,
                0.105, 0.12, 0.08, 0.152, 0.045, 0.172, 0, 0.18)
            .turnX(90)
            .map(c -> c.withUv(0.5 + c.position().x(), 0.5 - c.position().y()));
    Surface steel = new Surface("steel", 0xB4BAC4, 0.38, 1, 0, Map.of());
    Surface wood = Surface.plain("wood", 0x7A4C2C, 0.8);
    Shape grip = Solids.box(0.07, 0.86, 0.04).at(0.14, 0, -0.02);
    return new Prop("shield")
        .add(face, front.at(0, 0.51, 0))
        .add(steel, Solids.torus(48, 0.493, 0.017).turnX(90).at(0, 0.51, 0))
        .add(
            wood,
            lathe(48, 0, 0, 0.49, 0).turnX(90).plus(grip).plus(grip.turnZ(180)).at(0, 0.51, 0))
        .add(steel, Solids.cylinder(12, 0.018, 0.34).turnZ(90).at(0, 0.51, -0.055));
  }

  private static Spot shieldFace(double u, double v) {
    double radius = Math.hypot(u - 0.5, v - 0.5);
    double angle = Math.atan2(u - 0.5, 0.5 - v);
    double grain = Noise.tiling(u, v, 70, 4, (int) (u * 7));
    double gap = step(0.465, 0.5, Math.abs(u * 7 % 1 - 0.5));
    double wear = step(0.7, 0.75, 0.75 * Noise.clouds(u, v, 7, 3) + 0.2 * grain + 0.2 * gap);
    Colour paint =
        Colour.of(0x17707E).mix(0xF4E8CC, step(-0.03, 0.03, Math.sin(6 * angle + radius * 9)));
    Colour planks = paint.mix(0xA06C3C, wear).times(0.92 + 0.1 * grain).mix(0x2A1A12, gap * 0.8);
    Spot spot =
        new Spot(planks, 0.0005 * grain - 0.003 * gap - 0.0006 * wear, 0.45 + 0.4 * wear, 0, BLACK);

    double petals = 0.165 + 0.075 * Math.pow(1 - Math.abs(Math.sin(6 * angle)), 1.4) - radius;
    double engraved = step(0.004, 0.001, Math.abs(petals - 0.018));
    Spot boss = Spot.metal(BRASS.times(1 - 0.45 * engraved), 0.005 - 0.002 * engraved, 0.3);
    spot = spot.under(boss, step(-0.003, 0.003, petals));
    spot = spot.under(Spot.metal(STEEL, 0.005, 0.24), step(0.12, 0.114, radius));

    double hammered = Noise.tiling(u, v, 40, 40, 9);
    double braid = Math.abs(Math.abs(radius - 0.462) - 0.016 * Math.abs(Math.sin(12 * angle)));
    Spot rim = Spot.metal(STEEL.times(0.62), 0.005 + 0.0006 * hammered, 0.36 + 0.12 * hammered);
    spot = spot.under(rim, step(0.422, 0.429, radius));
    spot = spot.under(Spot.metal(BRASS, 0.0075, 0.3), step(0.005, 0.001, braid));
    double fromRivet =
        Math.hypot(radius - 0.395, (Math.abs(angle) / Math.PI * 12 % 1 - 0.5) * 0.103);
    Spot rivet = Spot.metal(BRASS, 0.008 - 30 * fromRivet * fromRivet, 0.28);
    return spot.under(rivet, step(0.0145, 0.0115, fromRivet));
  }

  static Prop lantern() {
    Surface panels = bake("lantern", 128, 512, LANTERN_HEIGHT, Showpieces::lanternPanel, true);
    Shape body =
        lathe(
                6, 0.15, 0.02, 0.22, 0.12, 0.22, 0.56, 0.235, 0.62, 0.215, 0.69, 0.15, 0.76, 0.07,
                0.82, 0.03, 0.89)
            .faceted()
            .map(c -> c.withUv(c.u() * 6, 1 - c.position().y() / LANTERN_HEIGHT));
    Shape ledge = lathe(6, 0.2, -0.016, 0.25, -0.012, 0.258, 0, 0.25, 0.012, 0.2, 0.016).faceted();
    Shape fittings =
        ledge
            .at(0, 0.12, 0)
            .plus(ledge.at(0, 0.56, 0))
            .plus(lathe(6, 0, -0.03, 0.2, -0.03, 0.2, -0.01, 0.15, 0.025).faceted())
            .plus(Solids.cylinder(8, 0.012, 0.44).at(0, 0.34, 0.222).around(6))
            .plus(Solids.ball(9, 0.022).at(0, 0.59, 0.245).around(6))
            .plus(Solids.ball(12, 0.045).at(0, 0.9, 0))
            .plus(Solids.torus(24, 0.07, 0.011).turnX(90).at(0, 1.0, 0));
    return new Prop("lantern")
        .add(panels, body.at(0, 0.03, 0))
        .add(new Surface("brass", BRASS.rgb(), 0.32, 1, 0, Map.of()), fittings.at(0, 0.03, 0));
  }

  private static Spot lanternPanel(double u, double v) {
    double x = (u - 0.5) * 0.22;
    double y = (1 - v) * LANTERN_HEIGHT;
    double patina = Noise.clouds(u / 4, v, 8, 2);
    Spot spot =
        Spot.metal(
            BRASS.times(0.9).mix(0x7A6A3C, step(0.5, 0.9, patina)), 0.003, 0.3 + 0.2 * patina);

    double inside =
        Math.min(y - 0.16, 0.16 - Math.hypot(Math.abs(x) + 0.08, Math.max(0, y - 0.39)));
    double a = (x + y * 0.62) * 17;
    double b = (-x + y * 0.62) * 17;
    double lead = Math.max(Math.abs(a % 1 - 0.5), Math.abs(b % 1 - 0.5));
    double heat = step(0.24, 0, Math.hypot(x * 1.6, y - 0.31));
    Colour light =
        Colour.of(0xF0641A).mix(0xFFE49A, heat + 0.3 * Noise.hash((int) a, (int) b, 1) - 0.1);
    Spot glass = new Spot(light.times(0.35), 0.001 * (0.5 - lead), 0.15, 0, light);
    glass = glass.under(Spot.metal(BRASS.times(0.45), 0.002, 0.45), step(0.41, 0.47, lead));
    spot = spot.under(Spot.metal(BRASS, 0.006, 0.25), step(-0.012, -0.007, inside));
    spot = spot.under(glass, step(-0.002, 0.002, inside));

    if (y > 0.6 || y < 0.1) {
      int row = (int) (y * 25);
      double across = (u * 4 + row % 2 * 0.5) % 1 - 0.5;
      double hole = Math.hypot(across * 1.2, y * 25 % 1 - 0.5);
      boolean pierced = row == 1 || (row > 14 && row < 20 && Math.abs(u - 0.5) < 0.44);
      Spot spark = new Spot(BLACK, -0.001, 0.9, 0, Colour.of(0xFFB040));
      spot = spot.under(spark, pierced ? step(0.27, 0.19, hole) : 0);
    }
    return spot;
  }

  /** {@code metres} is the height of the image on the model; its texels are square. */
  private static Surface bake(
      String name, int width, int height, double metres, Relief relief, boolean glows) {
    double du = 1.0 / width;
    double dv = 1.0 / height;
    Bitmap.Brush normal =
        (u, v) -> {
          double run = 2 * metres * dv;
          double right = relief.at(u + du, v).height() - relief.at(u - du, v).height();
          double up = relief.at(u, v - dv).height() - relief.at(u, v + dv).height();
          double length = Math.sqrt(right * right + up * up + run * run) * 2;
          return new Colour(0.5 - right / length, 0.5 - up / length, 0.5 + run / length);
        };
    Bitmap.Brush packed =
        (u, v) -> {
          Spot spot = relief.at(u, v);
          double above = 0;
          for (int i = 0; i < 8; i++) {
            double reach = 2 + i * 0.7;
            Spot near =
                relief.at(u + du * reach * Math.sin(i * 2.4), v + dv * reach * Math.cos(i * 2.4));
            above += Math.max(0, near.height() - spot.height());
          }
          return new Colour(1 - Math.min(0.6, above * 28), spot.roughness(), spot.metal());
        };
    Map<Use, Bitmap> maps = new EnumMap<>(Use.class);
    maps.put(
        Use.COLOUR,
        Bitmap.of(name + "_colour.jpg", width * 2, height * 2, (u, v) -> relief.at(u, v).colour()));
    maps.put(Use.NORMAL, Bitmap.of(name + "_normal.png", width, height, normal));
    maps.put(Use.PACKED, Bitmap.of(name + "_orm.png", width, height, packed));
    if (glows) {
      maps.put(
          Use.GLOW,
          Bitmap.of(name + "_emissive.png", width, height, (u, v) -> relief.at(u, v).glow()));
    }
    return new Surface(name, 0xFFFFFF, 1, 1, glows ? 0xFFFFFF : 0, maps);
  }
}
