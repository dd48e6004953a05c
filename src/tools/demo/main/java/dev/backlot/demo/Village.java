package dev.backlot.demo;

import static dev.backlot.demo.Gltf.object;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;

/** The whole village on its island: each prop is stored once, and placed by many nodes. */
final class Village {
  private final Gltf gltf = new Gltf();
  private final Island island = new Island();

  private Village() {}

  static void write(Path file) throws IOException {
    Village village = new Village();
    village.buildings();
    village.square();
    village.farm();
    village.woods();
    village.gltf.addRoot(
        village.gltf.node(
            object("name", "island", "mesh", village.gltf.mesh(village.island.build()))));
    village.gltf.write(file);
  }

  private void buildings() {
    place(House.build("red house", Masonry.RED_ROOF), -9, 1.6, 80, 1, 10.8, -5.4, -28, 0.85);
    place(House.build("blue house", Masonry.BLUE_ROOF), 3.4, -8, -8, 0.95);
    place(Mill.tower(), -3, -12.4, 10, 1);
    gltf.addRoot(gltf.node(Mill.addSails(gltf, stand(Mill.BODY, -9.3, -9, 40, 1))));
  }

  private void square() {
    place(Props.well(), 0, 0, 30, 1.1);
    place(Props.stall(), -4.5, -1.5, 65, 1, 4.5, -2.7, -5, 1);
    place(Props.lampPost(), 3.9, 2.2, 180, 1.1, -4.1, 2.6, 0, 1.1, 3.9, 10.4, 0, 1.1);
    place(Props.bench(), -1.6, 3.3, 155, 1, 7.4, 0.2, 35, 1);
    place(
        Props.barrel(), -1.5, -4.7, 0, 1, -2.1, -4.2, 50, 0.85, 5.6, -6.2, 0, 1, 6.2, -3.9, 0, 0.9);
    place(Props.crate(), -0.5, -4.9, 20, 0.9, 5.7, -7.4, 10, 1, -7, 4.6, 30, 1);
    place(Props.signpost(), 8.9, 11.6, 30, 1.1);
    place(Props.chest(), 13.9, 0.2, 20, 0.9);
    place(Props.cart(), 5.6, 12.9, 60, 1.1);
    Map<String, Object> boat = stand(Props.boat(), 10.6, 5.2, 110, 1.1);
    boat.put("translation", List.of(10.6, Island.WATER_LEVEL - 0.17, 5.2));
    gltf.addRoot(gltf.node(boat));
  }

  private void farm() {
    Prop pumpkin = Nature.pumpkin();
    for (int i = 0; i < 9; i++) {
      int row = i / 3;
      double x = -1.2 + i % 3 * 1.4 + 0.4 * Noise.hash(i, 0, 1) - 0.2;
      place(pumpkin, x, 10.6 + row * 1.4, i * 70, 0.8 + 0.6 * Noise.hash(i, 0, 2));
    }
    Prop fence = Props.fence();
    for (int i = 0; i < 11; i++) {
      double angle = Math.toRadians(i * 30 - 165);
      place(fence, -6.8 + 3.75 * Math.sin(angle), 9.8 + 3.75 * Math.cos(angle), i * 30 - 165, 1);
    }
    place(Sheep.build(), -7.8, 8.8, 70, 1.15, -5.4, 10.4, 10, 1.2, -7.4, 11.3, 100, 0.8);
  }

  private void woods() {
    place(
        Nature.pine(),
        -14.6,
        -3.6,
        0,
        1.3,
        -12.4,
        -2.9,
        40,
        1.5,
        -15.4,
        1,
        80,
        1.45,
        2.2,
        -14.6,
        0,
        1.5,
        6.4,
        -13.6,
        30,
        1.25,
        9.4,
        -11.6,
        60,
        1.5,
        -13.9,
        -7.6,
        10,
        0.9,
        -6,
        -14.8,
        0,
        1,
        15.6,
        -3.9,
        0,
        0.8);
    place(Nature.tree("oak", Swatch.LEAF), 13.2, -9, 0, 1.1, -12.2, 10, 90, 1);
    place(Nature.tree("maple", Swatch.AUTUMN), 7.2, -9.6, 40, 1.05, -13.4, 4.6, 0, 1);
    place(
        Nature.rocks(),
        14.6,
        7.6,
        200,
        1,
        12.4,
        10,
        40,
        0.7,
        -5.6,
        -9.6,
        0,
        0.7,
        2.6,
        15.4,
        0,
        0.6);
    place(
        Nature.bush(),
        6.2,
        8.4,
        0,
        0.9,
        11.6,
        11.2,
        50,
        1.1,
        1.2,
        6.6,
        20,
        1,
        -2.4,
        6,
        70,
        0.8,
        15,
        2.2,
        0,
        1.2,
        -3.4,
        14.6,
        0,
        1.1,
        10.4,
        -1.2,
        30,
        0.9,
        -9.6,
        13,
        0,
        1);
    place(Nature.mushrooms(), 14.2, -6.4, 0, 1.2, 0.2, 7.4, 60, 1, -11.2, 6, 0, 1.2);
  }

  /** Each place is four numbers: x, z, the turn in degrees, and the scale. */
  private void place(Prop prop, double... places) {
    for (int i = 0; i < places.length; i += 4) {
      gltf.addRoot(gltf.node(stand(prop, places[i], places[i + 1], places[i + 2], places[i + 3])));
    }
  }

  private Map<String, Object> stand(Prop prop, double x, double z, double turn, double scale) {
    float y = (float) (Island.height(x, z) - 0.03);
    prop.parts.values().forEach(part -> island.shade(part.scale(scale).turnY(turn).at(x, y, z)));
    Quaternionf q = new Quaternionf().rotationY(Shape.radians(turn));
    Map<String, Object> node = object("name", prop.name, "mesh", gltf.mesh(prop));
    node.put("translation", List.of((float) x, y, (float) z));
    node.put("rotation", List.of(q.x, q.y, q.z, q.w));
    node.put("scale", List.of((float) scale, (float) scale, (float) scale));
    return node;
  }
}
