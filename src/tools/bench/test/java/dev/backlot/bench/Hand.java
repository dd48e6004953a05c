package dev.backlot.bench;

import javafx.geometry.Bounds;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;

/** Scrolls and drags with the real pointer, thirty times a second. */
final class Hand {
  private static final long STEP_MILLIS = 33;

  private final Robot robot = OpenWindow.get(Robot::new);
  private final OpenWindow open;

  Hand(OpenWindow open) {
    this.open = open;
  }

  /** Turns the wheel over a pane, a few rows a step. */
  void scroll(String id, int steps, int notches) throws InterruptedException {
    moveOver(placeOf(id), 0);
    for (int step = 0; step < steps; step++) {
      OpenWindow.run(() -> robot.mouseWheel(notches));
      Thread.sleep(STEP_MILLIS);
    }
  }

  void orbit(int steps) throws InterruptedException {
    Bounds place = placeOf("preview");
    moveOver(place, 0);
    OpenWindow.run(() -> robot.mousePress(MouseButton.PRIMARY));
    for (int step = 0; step < steps; step++) {
      moveOver(place, 4 * step);
      Thread.sleep(STEP_MILLIS);
    }
    OpenWindow.run(() -> robot.mouseRelease(MouseButton.PRIMARY));
  }

  private Bounds placeOf(String id) {
    return OpenWindow.get(() -> open.node(id).localToScreen(open.node(id).getLayoutBounds()));
  }

  private void moveOver(Bounds place, double right) {
    OpenWindow.run(() -> robot.mouseMove(place.getCenterX() + right, place.getCenterY()));
  }
}
