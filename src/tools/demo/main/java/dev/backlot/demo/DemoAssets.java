package dev.backlot.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the demo village into a folder, by default {@code assets}. Y is up, in metres. */
public final class DemoAssets {
  private DemoAssets() {}

  public static void main(String[] arguments) throws IOException {
    System.setProperty("java.awt.headless", "true");
    write(Path.of(arguments.length == 0 ? "assets" : arguments[0]));
  }

  static void write(Path root) throws IOException {
    Path buildings = Files.createDirectories(root.resolve("buildings"));
    Obj.write(buildings, "house", List.of(House.build("house", Masonry.RED_ROOF)));
    Mill.write(buildings.resolve("windmill.glb"));
    Gltf.of(Mill.tower()).write(buildings.resolve("tower.glb"));

    Obj.write(
        Files.createDirectories(root.resolve("props")),
        "props",
        List.of(
            Props.barrel(),
            Props.bench(),
            Props.boat(),
            Props.cart(),
            Props.chest(),
            Props.crate(),
            Props.fence(),
            Props.lampPost(),
            Props.signpost(),
            Props.stall(),
            Props.well(),
            Nature.tree("maple", Swatch.AUTUMN),
            Nature.tree("oak", Swatch.LEAF),
            Nature.mushrooms(),
            Nature.pine(),
            Nature.pumpkin(),
            Nature.rocks()));

    Path showpieces = Files.createDirectories(root.resolve("showpieces"));
    Gltf.of(Showpieces.lantern()).write(showpieces.resolve("lantern.gltf"));
    Gltf.of(Showpieces.shield()).write(showpieces.resolve("shield.gltf"));

    StillLife.write(showpieces.resolve("still_life.glb"));
    Sheep.write(Files.createDirectories(root.resolve("animals")).resolve("sheep.glb"));
    Sky.write(Files.createDirectories(root.resolve("sky")).resolve("skybox.dds"));
    Village.write(root.resolve("village.glb"));
  }
}
