package dev.backlot.ui.common;

import javafx.scene.Node;
import javafx.scene.input.ScrollEvent;

/**
 * Counts scrolling in a wheel's notches. JavaFX gives a wheel's notch and a trackpad's point the
 * same size, and tells them apart only in that fingers make a gesture, which may then coast.
 */
public final class Wheel {
  /** How far fingers go for what one notch does. */
  private static final double POINTS_A_NOTCH = 44;

  /** In pixels, for an event that does not say. */
  private static final double USUAL_NOTCH = 40;

  private boolean inGesture;
  private double left;

  public Wheel(Node node) {
    node.addEventFilter(ScrollEvent.SCROLL_STARTED, event -> inGesture = true);
    node.addEventFilter(ScrollEvent.SCROLL_FINISHED, event -> inGesture = false);
  }

  public double notches(ScrollEvent event) {
    double multiplier = Math.max(1, event.getMultiplierY());
    return inGesture || event.isInertia()
        ? event.getDeltaY() / multiplier / POINTS_A_NOTCH
        : event.getDeltaY() / (multiplier > 1 ? multiplier : USUAL_NOTCH);
  }

  /** Returns a factor, which is a fifth more for each notch. */
  public double zoom(ScrollEvent event) {
    return Math.pow(1.2, notches(event));
  }

  /** Returns whole notches, and keeps the rest for the next event. */
  public int steps(ScrollEvent event) {
    left += notches(event);
    int whole = (int) left;
    left -= whole;
    return whole;
  }
}
