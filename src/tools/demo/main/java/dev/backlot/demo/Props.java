package dev.backlot.demo;

import static dev.backlot.demo.Shape.vector;
import static dev.backlot.demo.Solids.beam;
import static dev.backlot.demo.Solids.box;
import static dev.backlot.demo.Solids.cylinder;
import static dev.backlot.demo.Solids.hoop;
import static dev.backlot.demo.Solids.lathe;
import static dev.backlot.demo.Solids.nugget;
import static dev.backlot.demo.Solids.prism;
import static dev.backlot.demo.Solids.rod;
import static dev.backlot.demo.Solids.slab;
import static dev.backlot.demo.Swatch.CREAM;
import static dev.backlot.demo.Swatch.DARK_WOOD;
import static dev.backlot.demo.Swatch.GOLD;
import static dev.backlot.demo.Swatch.IRON;
import static dev.backlot.demo.Swatch.PALE_WOOD;
import static dev.backlot.demo.Swatch.RED;
import static dev.backlot.demo.Swatch.STONE;
import static dev.backlot.demo.Swatch.WOOD;

import java.util.List;

/** The things that villagers made, coloured from the shared atlas. */
final class Props {
  private Props() {}

  static Prop barrel() {
    Prop barrel = new Prop("barrel");
    Shape staves =
        lathe(14, 0.33, 0, 0.41, 0.25, 0.44, 0.5, 0.41, 0.75, 0.33, 1, 0.29, 1, 0.29, 0.93)
            .faceted();
    for (int half = 0; half < 2; half++) {
      int parity = half;
      List<List<Shape.Corner>> alternate =
          staves.faces().stream()
              .filter(face -> Math.round(face.get(0).u() * 14) % 2 == parity)
              .toList();
      barrel.add(
          Swatch.ATLAS,
          WOOD.paint(new Shape(alternate))
              .map(c -> c.withUv(c.u(), c.v() * 0.8 + 0.012 + parity * 0.045)));
    }
    Shape band = lathe(14, 0.36, -0.37, 0.39, -0.37, 0.425, -0.26, 0.39, -0.26);
    return barrel
        .add(PALE_WOOD, cylinder(14, 0.31, 0.94).at(0, 0.47, 0))
        .add(IRON, band.plus(band.turnX(180)).at(0, 0.5, 0))
        .add(DARK_WOOD, cylinder(8, 0.05, 0.08).at(0.12, 0.96, 0.06));
  }

  static Prop crate() {
    Prop crate = new Prop("crate").add(DARK_WOOD, slab(0.78, 0.78, 0.78).at(0, 0.45, 0));
    for (int i = -1; i <= 1; i++) {
      crate
          .add(PALE_WOOD, slab(0.82, 0.225, 0.82).at(0, 0.45 + i * 0.245, 0))
          .add(PALE_WOOD, slab(0.225, 0.06, 0.8).at(i * 0.245, 0.84, 0));
    }
    Shape rail = box(0.72, 0.12, 0.11).at(0, 0, 0.39);
    Shape side =
        box(0.13, 0.92, 0.13)
            .at(0.39, 0.46, 0.39)
            .plus(rail.at(0, 0.07, 0))
            .plus(rail.at(0, 0.84, 0))
            .plus(slab(0.11, 0.98, 0.05).turnZ(45).at(0, 0.45, 0.41));
    return crate.add(WOOD, side.around(4));
  }

  static Prop chest() {
    Prop chest = new Prop("chest").add(DARK_WOOD, slab(0.96, 0.5, 0.58).at(0, 0.29, 0));
    for (int i = 0; i < 3; i++) {
      chest.add(WOOD, box(1, 0.16, 0.63).at(0, 0.12 + i * 0.165, 0));
    }
    Shape lid = Solids.arch(0.63, 0.36, 1).turnY(90).at(0, 0.54, 0);
    Shape strap = Solids.arch(0.68, 0.93, 0.11).turnY(90).at(0.36, 0, 0).around(2);
    return chest
        .add(RED, lid)
        .add(GOLD, strap)
        .add(GOLD, box(1.05, 0.07, 0.7).at(0, 0.54, 0))
        .add(GOLD, box(0.2, 0.24, 0.08).at(0, 0.5, 0.35))
        .add(Swatch.COAL, Solids.arch(0.05, 0.11, 0.02).at(0, 0.44, 0.39));
  }

  static Prop fence() {
    Prop fence = new Prop("fence");
    for (int i = 0; i < 6; i++) {
      double top = 0.82 + 0.1 * Noise.hash(i, 0, 1);
      Shape picket = prism(0.05, -0.1, 0, 0.1, 0, 0.1, top, 0, top + 0.13, -0.1, top);
      fence.add(CREAM, picket.turnZ(5 * Noise.hash(i, 0, 2) - 2.5).at(i * 0.33 - 0.825, 0, 0.05));
    }
    return fence.add(
        WOOD, box(2, 0.11, 0.07).at(0, 0.27, 0).plus(box(2, 0.11, 0.07).at(0, 0.65, 0)));
  }

  static Prop bench() {
    Prop bench = new Prop("bench");
    for (int i = 0; i < 3; i++) {
      bench.add(PALE_WOOD, box(1.6, 0.06, 0.15).at(0, 0.45, i * 0.165 - 0.13));
    }
    for (int i = 0; i < 2; i++) {
      bench.add(
          Swatch.TEAL, box(1.6, 0.16, 0.05).at(0, 0.2 + i * 0.19, 0).turnX(-12).at(0, 0.47, -0.2));
      double x = i * 1.3 - 0.65;
      bench
          .add(IRON, slab(0.07, 0.98, 0.07).turnX(-12).at(x, 0.48, -0.26))
          .add(IRON, slab(0.07, 0.64, 0.07).at(x, 0.32, 0.22))
          .add(IRON, slab(0.06, 0.06, 0.46).at(x, 0.39, 0))
          .add(WOOD, box(0.11, 0.05, 0.6).at(x, 0.66, 0));
    }
    return bench;
  }

  static Prop signpost() {
    Shape board =
        prism(0.06, -0.4, -0.13, 0.45, -0.13, 0.62, 0, 0.45, 0.13, -0.4, 0.13).at(0, 0, 0.1);
    return new Prop("signpost")
        .add(DARK_WOOD, box(0.15, 1.9, 0.15).at(0, 0.95, 0))
        .add(RED, board.turnZ(6).at(0, 1.62, 0))
        .add(CREAM, board.turnZ(184).turnY(18).at(0, 1.27, 0))
        .add(Swatch.TEAL, board.scale(0.9).turnZ(-4).turnY(70).at(0, 0.94, 0))
        .add(STONE, nugget(2, 0.2).rough(0.03, 1).scale(1, 0.7, 1).at(0.12, 0.09, 0.08).around(3));
  }

  static Prop lampPost() {
    Shape head = lathe(4, 0, 0, 0.14, 0, 0.22, 0.4, 0, 0.4).faceted().turnY(45);
    Shape bars = rod(vector(0.1, 0, 0.1), vector(0.16, 0.4, 0.16), 0.018).around(4);
    Shape cap = lathe(4, 0, 0.39, 0.31, 0.39, 0.31, 0.43, 0.08, 0.6, 0, 0.62).faceted().turnY(45);
    Shape cage =
        bars.plus(cap).plus(slab(0.25, 0.05, 0.25)).plus(cylinder(6, 0.02, 0.2).at(0, 0.68, 0));
    return new Prop("lamp_post")
        .add(STONE, lathe(6, 0, 0, 0.32, 0, 0.29, 0.22, 0.2, 0.28, 0.17, 0.55, 0, 0.55).faceted())
        .add(DARK_WOOD, box(0.16, 2.3, 0.16).at(0, 1.6, 0))
        .add(DARK_WOOD, box(1.05, 0.13, 0.13).at(0.33, 2.52, 0))
        .add(WOOD, beam(vector(0, 2.1, 0), vector(0.4, 2.5, 0), 0.08))
        .add(GOLD, head.at(0.68, 1.72, 0))
        .add(IRON, cage.at(0.68, 1.72, 0));
  }

  static Prop cart() {
    Prop cart = new Prop("cart").add(WOOD, box(1.05, 0.09, 1.7).at(0, 0.6, 0));
    Shape spokes = slab(0.05, 0.04, 0.84).plus(slab(0.84, 0.04, 0.05));
    for (int side = -1; side <= 1; side += 2) {
      double x = side * 0.68;
      cart.add(PALE_WOOD, spokes.plus(spokes.turnY(45)).turnZ(90).at(x, 0.5, -0.15))
          .add(
              RED,
              hoop(14, 0.38, 0.47, 0.1).plus(cylinder(8, 0.1, 0.16)).turnZ(90).at(x, 0.5, -0.15))
          .add(IRON, hoop(14, 0.46, 0.5, 0.08).turnZ(90).at(x, 0.5, -0.15))
          .add(
              DARK_WOOD, beam(vector(side * 0.4, 0.52, -0.8), vector(side * 0.4, 0.56, 1.75), 0.08))
          .add(DARK_WOOD, slab(0.07, 0.55, 0.07).at(side * 0.4, 0.27, 0.75));
      for (int i = 0; i < 2; i++) {
        cart.add(PALE_WOOD, box(0.05, 0.17, 1.7).at(side * 0.5, 0.75 + i * 0.2, 0))
            .add(PALE_WOOD, slab(1, 0.17, 0.05).at(0, 0.75 + i * 0.2, side * 0.8))
            .add(DARK_WOOD, slab(0.09, 0.56, 0.09).at(side * 0.52, 0.84, i * 1.6 - 0.8));
      }
    }
    return cart.add(IRON, rod(vector(-0.8, 0.5, -0.15), vector(0.8, 0.5, -0.15), 0.04))
        .add(Swatch.STRAW, nugget(3, 0.5).rough(0.04, 2).scale(1, 0.8, 1.5).at(0, 1.05, 0));
  }

  static Prop well() {
    Prop well =
        new Prop("well")
            .add(Swatch.CLIFF, hoop(10, 0.6, 0.76, 0.7).at(0, 0.35, 0))
            .add(Swatch.WATER, cylinder(10, 0.62, 0.05).at(0, 0.55, 0));
    for (int row = 0; row < 3; row++) {
      Shape block = row == 2 ? box(0.56, 0.2, 0.36) : slab(0.52, 0.27, 0.24);
      well.add(STONE, block.at(0, 0.14 + row * 0.28, 0.72).turnY(row * 20).around(9));
    }
    for (int i = 0; i < 3; i++) {
      Shape plank = box(2.1, 0.06, 0.4).turnX(-7).at(0, 0.06, 0.17 + i * 0.31);
      well.add(RED, plank.turnX(38).at(0, 2.5, 0).around(2));
    }
    return well.add(DARK_WOOD, box(0.15, 1.8, 0.15).at(0.76, 1.6, 0).around(2))
        .add(DARK_WOOD, box(2.25, 0.14, 0.14).at(0, 2.57, 0))
        .add(WOOD, rod(vector(-0.9, 1.6, 0), vector(1.02, 1.6, 0), 0.06))
        .add(
            IRON,
            slab(0.04, 0.32, 0.06).at(1.02, 1.48, 0).plus(slab(0.22, 0.05, 0.05).at(1.12, 1.35, 0)))
        .add(Swatch.STRAW, cylinder(8, 0.11, 0.4).turnZ(90).at(0, 1.6, 0))
        .add(Swatch.STRAW, rod(vector(0, 1.1, 0.1), vector(0, 1.6, 0.1), 0.018))
        .add(
            WOOD,
            lathe(8, 0, 0, 0.13, 0, 0.17, 0.26, 0.14, 0.26, 0, 0.16).faceted().at(0, 0.96, 0.1));
  }

  static Prop stall() {
    Prop stall =
        new Prop("stall")
            .add(PALE_WOOD, box(2.4, 0.09, 1.1).at(0, 0.85, 0.1))
            .add(Swatch.TEAL, slab(2.1, 0.72, 0.85).at(0, 0.44, 0.1));
    for (int i = 0; i < 7; i++) {
      Shape cloth = slab(0.37, 0.04, 1.75).turnX(16).at(0, 2.25, 0.05);
      Shape flap = Solids.arch(0.37, 0.27, 0.04).turnZ(180).at(0, 2.03, 0.88);
      stall.add(i % 2 == 0 ? RED : CREAM, cloth.plus(flap).at(i * 0.37 - 1.11, 0, 0));
    }
    for (int side = -1; side <= 1; side += 2) {
      stall
          .add(DARK_WOOD, box(0.11, 2.05, 0.11).at(side * 1.12, 1.025, 0.62))
          .add(DARK_WOOD, box(0.11, 2.4, 0.11).at(side * 1.12, 1.2, -0.6));
    }
    List<Swatch> fruit = List.of(Swatch.ORANGE, Swatch.LEAF, Swatch.PLUM);
    for (int tray = 0; tray < 3; tray++) {
      double x = tray * 0.7 - 0.7;
      stall.add(WOOD, slab(0.6, 0.14, 0.6).turnX(12).at(x, 0.98, 0.28));
      for (int i = 0; i < 5; i++) {
        Shape one = nugget(2, 0.125).at(0, i == 4 ? 0.14 : 0, i == 4 ? 0 : 0.18).turnY(45 + i * 90);
        stall.add(fruit.get(tray), one.turnX(12).at(x, 1.12, 0.3));
      }
    }
    return stall;
  }

  static Prop boat() {
    Shape hull = pointed(lathe(14, 0, 0, 0.36, 0.02, 0.54, 0.2, 0.62, 0.45));
    Shape inside = pointed(lathe(14, 0.58, 0.45, 0.5, 0.24, 0.4, 0.2, 0, 0.2));
    Prop boat =
        new Prop("boat")
            .add(Swatch.BLUE, hull)
            .add(WOOD, inside)
            .add(CREAM, pointed(hoop(14, 0.55, 0.66, 0.08).at(0, 0.47, 0)))
            .add(DARK_WOOD, rod(vector(0, 0.2, 0.4), vector(0, 2.6, 0.4), 0.04))
            .add(DARK_WOOD, rod(vector(0, 0.85, 0.45), vector(0, 0.85, -1.05), 0.03))
            .add(CREAM, prism(0.02, -0.34, 0.9, 1, 0.9, 0.5, 1.8, -0.34, 2.45).turnY(90))
            .add(RED, prism(0.02, -0.38, 2.42, 0.1, 2.56, -0.38, 2.62).turnY(90));
    return boat.add(PALE_WOOD, box(0.92, 0.05, 0.26).at(0, 0.38, 0.42).around(2));
  }

  /** Stretches a bowl into a hull whose ends are narrow and rise. */
  private static Shape pointed(Shape bowl) {
    return bowl.map(
            corner -> {
              double x = corner.position().x();
              double y = corner.position().y();
              double z = corner.position().z();
              return corner.with(vector(x * (1 - z * z), y + z * z * y, z * 2.1), corner.normal());
            })
        .faceted();
  }
}
