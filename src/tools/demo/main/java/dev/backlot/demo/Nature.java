package dev.backlot.demo;

import static dev.backlot.demo.Shape.vector;
import static dev.backlot.demo.Solids.lathe;
import static dev.backlot.demo.Solids.nugget;

import org.joml.Vector3f;

/** The things that grow or lie about, coloured from the shared atlas. */
final class Nature {
  private Nature() {}

  static Prop tree(String name, Swatch leaves) {
    int seed = name.length() * 10;
    Shape trunk =
        lathe(7, 0, 0, 0.46, 0, 0.28, 0.35, 0.21, 1.2, 0.24, 2.3)
            .faceted()
            .plus(Solids.rod(vector(0, 1.2, 0), vector(0.9, 2.2, 0.2), 0.1).around(3));
    Shape crown = nugget(3, 1.3).rough(0.1, seed).at(0, 3.3, 0);
    for (int i = 0; i < 5; i++) {
      double size = 0.72 + 0.3 * Noise.hash(i, 0, seed);
      double height = 2.4 + 0.5 * Noise.hash(i, 1, seed);
      crown = crown.plus(nugget(3, size).rough(0.08, seed + i).at(1.05, height, 0).turnY(i * 72));
    }
    return new Prop(name).add(Swatch.BARK, trunk).add(leaves, crown);
  }

  static Prop pine() {
    Prop pine =
        new Prop("pine").add(Swatch.BARK, lathe(7, 0, 0, 0.34, 0, 0.2, 0.3, 0.16, 1.9).faceted());
    for (int tier = 0; tier < 4; tier++) {
      double radius = 1.5 - tier * 0.3;
      Shape skirt = lathe(9, 0, 0.2, radius, 0, radius * 0.55, 0.6, 0, 1.7 - tier * 0.08);
      pine.add(Swatch.PINE, skirt.rough(0.06, tier).turnY(tier * 25).at(0, 1.25 + tier * 0.82, 0));
    }
    return pine;
  }

  static Prop bush() {
    Shape leaves = nugget(2, 0.45).rough(0.06, 4).at(0.35, 0.25, 0).around(3);
    return new Prop("bush")
        .add(Swatch.LEAF, leaves.plus(nugget(2, 0.5).rough(0.06, 7).at(0, 0.5, 0)))
        .add(Swatch.PINK, nugget(1, 0.1).at(0.33, 0.84, 0).around(3))
        .add(Swatch.PINK, nugget(1, 0.1).at(0.66, 0.52, 0.1).around(3));
  }

  static Prop rocks() {
    return new Prop("rocks")
        .add(Swatch.STONE, boulder(0.75, 1.15, 3))
        .add(Swatch.STONE, boulder(0.48, 0.9, 8).at(0.8, 0, 0.35))
        .add(Swatch.STONE, boulder(0.3, 0.8, 14).at(-0.3, 0, 0.85))
        .add(Swatch.STONE, boulder(0.16, 0.8, 20).at(0.35, 0, 0.95));
  }

  private static Shape boulder(double radius, double stretch, int seed) {
    return nugget(2, radius)
        .rough(radius * 0.17, seed)
        .scale(1, stretch, 1)
        .map(
            corner -> {
              Vector3f p = new Vector3f(corner.position());
              p.y = (float) Math.max(p.y * 0.01, p.y + radius * 0.45);
              return corner.with(p, corner.normal());
            })
        .faceted();
  }

  static Prop pumpkin() {
    Shape lobes = Solids.ball(9, 0.27).scale(0.72, 1, 0.95).at(0, 0.27, 0.17).around(7);
    Shape stalk = lathe(6, 0.09, 0, 0.045, 0.1, 0.05, 0.24, 0, 0.24).faceted().turnZ(-16);
    return new Prop("pumpkin")
        .add(Swatch.ORANGE, lobes)
        .add(Swatch.PINE, stalk.at(0, 0.46, 0))
        .add(Swatch.LEAF, nugget(2, 0.1).scale(1.5, 0.15, 0.9).turnZ(-12).at(-0.15, 0.56, 0.05));
  }

  static Prop mushrooms() {
    Prop mushrooms = new Prop("mushrooms");
    Shape stem = lathe(10, 0, 0, 0.1, 0, 0.115, 0.08, 0.07, 0.38, 0.27, 0.365);
    Shape cap = lathe(12, 0.28, 0.36, 0.32, 0.38, 0.28, 0.49, 0.17, 0.58, 0, 0.62);
    Shape spot = lathe(8, 0.048, -0.012, 0.036, 0.012, 0, 0.016);
    Shape spots =
        spot.turnX(42)
            .at(0, 0.515, 0.245)
            .around(6)
            .plus(spot.turnX(14).at(0, 0.597, 0.1).around(3));
    double[][] places = {{1, 0, 0, 0}, {0.66, -16, 0.3, 0.16}, {0.45, 18, -0.1, 0.3}};
    for (double[] p : places) {
      mushrooms
          .add(Swatch.CREAM, stem.plus(spots).scale(p[0]).turnZ(p[1]).at(p[2], 0, p[3]))
          .add(Swatch.RED, cap.scale(p[0]).turnZ(p[1]).at(p[2], 0, p[3]));
    }
    return mushrooms;
  }
}
