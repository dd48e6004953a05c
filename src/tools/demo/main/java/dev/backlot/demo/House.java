package dev.backlot.demo;

import static dev.backlot.demo.Masonry.PAINT;
import static dev.backlot.demo.Masonry.PLASTER;
import static dev.backlot.demo.Masonry.STONE;
import static dev.backlot.demo.Masonry.TIMBER;
import static dev.backlot.demo.Masonry.WINDOW;
import static dev.backlot.demo.Shape.vector;
import static dev.backlot.demo.Solids.arch;
import static dev.backlot.demo.Solids.box;
import static dev.backlot.demo.Solids.nugget;
import static dev.backlot.demo.Solids.prism;
import static dev.backlot.demo.Solids.slab;

import java.util.function.UnaryOperator;
import org.joml.Vector3f;

/** A half-timbered cottage, with its door in the gable that faces +Z. */
final class House {
  private static final Surface LEAVES = Surface.plain("leaves", 0x5FA83E, 0.9);
  private static final Surface FLOWERS = Surface.plain("flowers", 0xF0506A, 0.8);
  private static final double FLOOR = 2.2;
  private static final double EAVES = 3.7;
  private static final double RIDGE = 6.0;
  private static final double HALF_WIDTH = 2.1;
  private static final double HALF_DEPTH = 2.6;

  private final Prop prop;

  private House(String name) {
    prop = new Prop(name);
  }

  static Prop build(String name, Surface roof) {
    House house = new House(name);
    house.walls();
    house.roof(roof);
    house.door(roof);
    for (int half = 0; half < 2; half++) {
      double turn = 180.0 * half;
      house.gable(shape -> shape.at(0, 0, HALF_DEPTH).turnY(turn));
      house.side(shape -> shape.at(0, 0, HALF_WIDTH).turnY(90 + turn));
    }
    house.window(shape -> shape.scale(0.85).at(1, 1.25, HALF_DEPTH - 0.25), false);
    house.window(shape -> shape.at(0, 1.25, HALF_DEPTH - 0.25).turnY(180), true);
    return house.prop;
  }

  private void walls() {
    double x = HALF_WIDTH;
    Shape ground = slab(2 * x - 0.5, FLOOR, 2 * HALF_DEPTH - 0.5).at(0, FLOOR / 2, 0);
    Shape chimney = slab(0.75, 2.6, 0.75).at(-0.95, 5.4, -1.2);
    prop.add(STONE, ground.plus(chimney).projected().repeatUv(0.55, 0.55))
        .add(STONE, box(2 * x - 0.3, 0.36, 2 * HALF_DEPTH - 0.3).at(0, 0.18, 0).repeatUv(0.4, 0.3))
        .add(STONE, box(0.95, 0.2, 0.95).at(-0.95, 6.75, -1.2).repeatUv(0.3, 0.3))
        .add(TIMBER, Solids.hoop(8, 0.14, 0.21, 0.4).at(-0.95, 7.0, -1.2))
        .add(
            PLASTER,
            prism(2 * HALF_DEPTH, -x, FLOOR, x, FLOOR, x, EAVES, 0, RIDGE, -x, EAVES)
                .repeatUv(0.4, 0.4));
  }

  private void roof(Surface tiles) {
    double length = Math.hypot(HALF_WIDTH, RIDGE - EAVES) + 0.6;
    double tilt = -Math.toDegrees(Math.atan2(HALF_WIDTH, RIDGE - EAVES));
    double span = 2 * HALF_DEPTH + 0.8;
    UnaryOperator<Shape> onSlopes =
        shape -> shape.at(0, -length / 2, 0.08).turnX(tilt).at(0, RIDGE, 0).turnY(90).around(2);
    prop.add(tiles, onSlopes.apply(slab(span, length, 0.16).repeatUv(0.5, 0.56)));
    for (int end = -1; end <= 1; end += 2) {
      prop.add(TIMBER, onSlopes.apply(box(0.18, length + 0.14, 0.3).at(end * span / 2, 0, 0)));
    }
    prop.add(TIMBER, box(0.3, span + 0.5, 0.34).turnX(90).at(0, RIDGE + 0.14, 0));

    UnaryOperator<Shape> dormer = shape -> shape.at(0, 4.1, 1.25).turnY(90).at(0, 0, 0.2);
    prop.add(PLASTER, dormer.apply(prism(1.3, -0.6, 0, 0.6, 0, 0.6, 0.85, 0, 1.35, -0.6, 0.85)));
    UnaryOperator<Shape> onDormer =
        shape ->
            dormer.apply(shape.at(0, -0.53, 0.05).turnX(-50).turnY(90).around(2).at(0, 1.37, 0));
    prop.add(tiles, onDormer.apply(slab(1.7, 1.1, 0.1).repeatUv(0.5, 0.56)))
        .add(
            TIMBER,
            onDormer.apply(
                slab(0.1, 1.16, 0.18).at(0.85, 0, 0).plus(slab(0.1, 1.16, 0.18).at(-0.85, 0, 0))))
        .add(TIMBER, dormer.apply(slab(0.16, 1.9, 0.16).turnX(90).at(0, 1.45, 0)));
    panes(shape -> dormer.apply(shape.scale(0.72).at(0, 0.55, 0.65)));
  }

  private void gable(UnaryOperator<Shape> place) {
    double x = HALF_WIDTH;
    timber(place, -x - 0.2, FLOOR, x + 0.2, FLOOR, 0.28);
    timber(place, -x, EAVES, x, EAVES, 0.2);
    timber(place, -0.85, 5.05, 0.85, 5.05, 0.16);
    timber(place, 0, 5.05, 0, RIDGE - 0.1, 0.14);
    for (int side = -1; side <= 1; side += 2) {
      timber(place, side * (x - 0.04), FLOOR, side * (x - 0.04), EAVES, 0.24);
      timber(place, side * 0.95, FLOOR, side * 0.95, 4.9, 0.15);
      timber(place, side * (x - 0.1), FLOOR + 0.1, side * 1.0, EAVES - 0.1, 0.13);
      prop.add(TIMBER, place.apply(box(0.2, 0.6, 0.2).turnX(40).at(side * 1.7, 1.9, -0.16)));
    }
    window(shape -> place.apply(shape.at(0, 3.05, 0)), true);
    panes(shape -> place.apply(shape.scale(0.75).at(0, 4.38, 0)));
  }

  private void side(UnaryOperator<Shape> place) {
    timber(place, -HALF_DEPTH - 0.2, FLOOR, HALF_DEPTH + 0.2, FLOOR, 0.26);
    for (int side = -1; side <= 1; side += 2) {
      double x = side * 1.15;
      timber(place, x, FLOOR, x, EAVES, 0.15);
      timber(place, side * (HALF_DEPTH - 0.1), FLOOR + 0.1, x, EAVES - 0.1, 0.13);
      window(shape -> place.apply(shape.scale(0.9).at(x, 1.25, -0.25)), true);
    }
    window(shape -> place.apply(shape.scale(0.8).at(0, 2.88, 0)), true);
  }

  private void timber(
      UnaryOperator<Shape> place, double x1, double y1, double x2, double y2, double thickness) {
    Vector3f from = vector(x1, y1, 0);
    Vector3f to = vector(x2, y2, 0);
    prop.add(TIMBER, place.apply(slab(thickness, from.distance(to), thickness).between(from, to)));
  }

  private void panes(UnaryOperator<Shape> place) {
    prop.add(TIMBER, place.apply(slab(0.84, 0.94, 0.1)))
        .add(WINDOW, place.apply(slab(0.66, 0.76, 0.13)))
        .add(TIMBER, place.apply(slab(0.06, 0.8, 0.17).plus(slab(0.7, 0.06, 0.16))));
  }

  private void window(UnaryOperator<Shape> place, boolean shutters) {
    panes(place);
    for (int side = -1; shutters && side <= 1; side += 2) {
      prop.add(PAINT, place.apply(slab(0.32, 0.9, 0.06).turnY(-side * 14).at(side * 0.6, 0, 0.09)));
    }
    prop.add(TIMBER, place.apply(slab(0.2, 0.96, 0.28).turnZ(90).at(0, -0.54, 0.16)))
        .add(LEAVES, place.apply(nugget(2, 0.16).scale(3, 0.9, 0.95).at(0, -0.42, 0.18)));
    for (int i = 0; i < 4; i++) {
      prop.add(
          FLOWERS,
          place.apply(
              nugget(1, 0.085).at(i * 0.21 - 0.31, -0.33 + i % 2 * 0.03, 0.27 - i % 2 * 0.06)));
    }
  }

  private void door(Surface tiles) {
    UnaryOperator<Shape> place = shape -> shape.at(-0.65, 0, HALF_DEPTH - 0.25);
    prop.add(TIMBER, place.apply(arch(1.3, 1.98, 0.26)))
        .add(PAINT, place.apply(arch(1.0, 1.82, 0.32)))
        .add(TIMBER, place.apply(slab(0.025, 1.6, 0.33).at(0.17, 0.96, 0).around(2)))
        .add(WINDOW, place.apply(nugget(2, 0.06).at(0.33, 0.95, 0.19)))
        .add(STONE, place.apply(box(1.6, 0.22, 0.7).at(0, 0.11, 0.4).repeatUv(0.3, 0.3)))
        .add(
            tiles,
            place.apply(slab(1.7, 0.8, 0.08).repeatUv(0.6, 0.6).turnX(-66).at(0, 2.2, 0.72)));
  }
}
