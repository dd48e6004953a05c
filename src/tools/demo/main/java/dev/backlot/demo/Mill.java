package dev.backlot.demo;

import static dev.backlot.demo.Gltf.object;
import static dev.backlot.demo.Shape.vector;
import static dev.backlot.demo.Solids.arch;
import static dev.backlot.demo.Solids.box;
import static dev.backlot.demo.Solids.hoop;
import static dev.backlot.demo.Solids.lathe;
import static dev.backlot.demo.Solids.slab;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.joml.Quaternionf;

/** The round buildings: a windmill whose sails turn, and a tower. */
final class Mill {
  static final Prop BODY = body();
  private static final Prop SAILS = sails();

  private Mill() {}

  static void write(Path file) throws IOException {
    Gltf gltf = new Gltf();
    gltf.addRoot(gltf.node(addSails(gltf, object("name", "windmill", "mesh", gltf.mesh(BODY)))));
    gltf.write(file);
  }

  /** Gives a windmill's node its sails, and the file a clip that turns them. */
  static Map<String, Object> addSails(Gltf gltf, Map<String, Object> mill) {
    int sails =
        gltf.node(
            object("name", "sails", "mesh", gltf.mesh(SAILS), "translation", List.of(0, 6.5, 2.1)));
    gltf.clip("Turn", 8, 9)
        .rotation(sails, t -> new Quaternionf().rotationZ(Shape.radians(-360 * t)));
    mill.put("children", List.of(sails));
    return mill;
  }

  private static Prop body() {
    Prop mill =
        new Prop("windmill")
            .add(Masonry.STONE, lathe(16, 0, 0, 2.15, 0, 1.95, 2.3).repeatUv(7, 0.55))
            .add(Masonry.PLASTER, lathe(16, 1.9, 2.3, 1.35, 6).repeatUv(4, 0.4))
            .add(
                Masonry.RED_ROOF,
                lathe(16, 1.8, 5.9, 1.45, 6.8, 0.85, 7.6, 0.02, 8.2).repeatUv(5, 0.6))
            .add(Swatch.DARK_WOOD, hoop(16, 1.2, 1.84, 0.2).at(0, 5.88, 0))
            .add(Swatch.WOOD, hoop(16, 1.7, 2.5, 0.16).faceted().at(0, 2.35, 0))
            .add(Swatch.DARK_WOOD, hoop(16, 2.34, 2.44, 0.08).at(0, 3.0, 0))
            .add(Swatch.DARK_WOOD, slab(0.09, 0.65, 0.09).at(0, 2.7, 2.39).around(16))
            .add(
                Swatch.DARK_WOOD,
                slab(0.13, 0.8, 0.13).turnX(35).at(0, 2.0, 2.16).turnY(22.5).around(8))
            .add(Swatch.DARK_WOOD, Solids.cylinder(8, 0.2, 1.2).turnX(90).at(0, 6.5, 1.6))
            .add(Swatch.GOLD, Solids.ball(8, 0.17).at(0, 8.27, 0));
    door(mill, shape -> shape.at(0, 0, 2.0));
    for (int turn = 0; turn < 360; turn += 90) {
      window(mill, 1.6, turn % 180 == 0 ? 3.6 : 4.1, turn);
    }
    return mill;
  }

  private static Prop sails() {
    Shape frame =
        box(0.16, 3.6, 0.14).at(0, 1.8, 0.05).plus(slab(0.06, 2.7, 0.06).at(0.95, 2.2, 0));
    for (int i = 0; i < 6; i++) {
      frame = frame.plus(slab(1.15, 0.06, 0.07).at(0.42, 0.95 + i * 0.5, 0.02));
    }
    UnaryOperator<Shape> four =
        shape -> shape.turnX(-90).around(4).turnX(90).turnZ(28).at(0, 0, 0.42);
    return new Prop("sails")
        .add(Swatch.ATLAS, four.apply(Swatch.WOOD.paint(frame)))
        .add(
            Swatch.ATLAS, four.apply(Swatch.CREAM.paint(slab(0.9, 2.55, 0.02).at(0.5, 2.2, -0.02))))
        .add(Swatch.RED, lathe(10, 0, -0.1, 0.34, -0.1, 0.34, 0.56, 0.2, 0.7, 0, 0.74).turnX(90));
  }

  static Prop tower() {
    Prop tower =
        new Prop("tower")
            .add(Masonry.STONE, lathe(16, 0, 0, 1.85, 0, 1.55, 1, 1.4, 5.6).repeatUv(5, 0.55))
            .add(
                Masonry.PLASTER,
                lathe(8, 0, 5.6, 1.85, 5.6, 1.85, 7.4).faceted().turnY(22.5).repeatUv(4, 0.4))
            .add(
                Masonry.BLUE_ROOF,
                lathe(16, 2.4, 7.3, 1.55, 8.2, 0.8, 9.5, 0.02, 11.4).repeatUv(5, 0.6))
            .add(Swatch.DARK_WOOD, hoop(16, 1.4, 2.43, 0.14).at(0, 7.28, 0))
            .add(Swatch.DARK_WOOD, hoop(8, 1.3, 2.0, 0.26).faceted().turnY(22.5).at(0, 5.6, 0))
            .add(Swatch.DARK_WOOD, slab(0.2, 1.7, 0.2).at(0, 6.45, 1.82).turnY(22.5).around(8))
            .add(
                Swatch.DARK_WOOD,
                slab(0.18, 1.0, 0.18).turnX(28).at(0, 5.15, 1.58).turnY(22.5).around(8))
            .add(Swatch.IRON, Solids.rod(vector(0, 11.1, 0), vector(0, 12.5, 0), 0.045))
            .add(Swatch.GOLD, Solids.ball(8, 0.15).at(0, 11.4, 0))
            .add(Swatch.RED, Solids.prism(0.04, 0, 11.8, 1.4, 12.1, 0, 12.45).turnY(35));
    door(tower, shape -> shape.at(0, 0, 1.62));
    for (int turn = 0; turn < 360; turn += 45) {
      window(tower, 1.66, 6.0, turn);
    }
    window(tower, 1.42, 3.3, 0);
    window(tower, 1.46, 2.2, 90);
    window(tower, 1.42, 3.3, 200);
    return tower;
  }

  private static void door(Prop building, UnaryOperator<Shape> place) {
    building
        .add(Swatch.DARK_WOOD, place.apply(arch(1.2, 1.95, 0.5)))
        .add(Swatch.TEAL, place.apply(arch(0.92, 1.8, 0.56)))
        .add(Swatch.GOLD, place.apply(Solids.nugget(2, 0.06).at(0.28, 0.9, 0.31)))
        .add(Swatch.STONE, place.apply(box(1.5, 0.2, 0.7).at(0, 0.1, 0.45)));
  }

  private static void window(Prop building, double radius, double height, double turn) {
    UnaryOperator<Shape> place = shape -> shape.at(0, height, radius).turnY(turn);
    building
        .add(
            Swatch.DARK_WOOD,
            place.apply(arch(0.64, 0.95, 0.26).plus(slab(0.05, 0.8, 0.33).at(0, 0.46, 0))))
        .add(Masonry.WINDOW, place.apply(arch(0.44, 0.75, 0.3).at(0, 0.1, 0)));
  }
}
