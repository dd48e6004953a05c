package dev.backlot.game;

import com.badlogic.gdx.graphics.Color;
import java.util.List;

/** What stands where in each level. They share the house, the sheep, and some props. */
final class Levels {
  static final String SHEEP = "animals/sheep.glb";

  record Placement(String model, float x, float z, float degrees) {}

  record Plan(String name, Color ground, List<Placement> places) {}

  static final List<Plan> ALL =
      List.of(
          new Plan(
              "Market",
              Color.valueOf("b9a57e"),
              List.of(
                  new Placement("buildings/house.obj", -5, -5, 20),
                      new Placement("buildings/tower.glb", 5, -7, 0),
                  new Placement("props/well.obj", 0, -1, 0),
                      new Placement("props/stall.obj", 5, 0, -40),
                  new Placement("props/cart.obj", -5, 2, 60),
                      new Placement("props/barrel.obj", 3, 3, 0),
                  new Placement("props/oak.obj", -10, -2, 0), new Placement(SHEEP, 0, 4, 70))),
          new Plan(
              "Farm",
              Color.valueOf("6f9c4a"),
              List.of(
                  new Placement("buildings/house.obj", 6, -5, -25),
                      new Placement("buildings/windmill.glb", -4, -7, 15),
                  new Placement("props/oak.obj", 10, 0, 0),
                      new Placement("props/pine.obj", -9, -1, 0),
                  new Placement("props/fence.obj", -1, 0, 0),
                      new Placement("props/barrel.obj", 3, -1, 0),
                  new Placement(SHEEP, -3, 3, 120), new Placement(SHEEP, 2, 4, -60))));

  private Levels() {}
}
