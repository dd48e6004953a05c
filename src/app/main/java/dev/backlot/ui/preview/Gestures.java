package dev.backlot.ui.preview;

import dev.backlot.ui.common.Wheel;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** Turns the mouse and the trackpad into moves of the view. */
public final class Gestures {
  private static final double RADIANS_A_UNIT = 0.008;

  private final Region viewport;
  private final PreviewViewModel preview;
  private Point2D last = Point2D.ZERO;

  private Gestures(Region viewport, PreviewViewModel preview) {
    this.viewport = viewport;
    this.preview = preview;
  }

  public static void install(Region viewport, PreviewViewModel preview) {
    Gestures gestures = new Gestures(viewport, preview);
    viewport.setOnMousePressed(gestures::press);
    viewport.setOnMouseDragged(gestures::drag);
    viewport.setOnMouseClicked(gestures::click);
    viewport.setOnMouseMoved(e -> preview.textureView.point(gestures.pixel(e.getX(), e.getY())));
    viewport.setOnMouseExited(event -> preview.textureView.point(null));
    viewport.setOnKeyPressed(gestures::key);
    Wheel wheel = new Wheel(viewport);
    viewport.setOnScroll(
        event -> {
          gestures.zoom(wheel.zoom(event), event.getX(), event.getY());
          event.consume();
        });
    viewport.setOnZoom(e -> gestures.zoom(e.getZoomFactor(), e.getX(), e.getY()));
  }

  /** Returns a point in device pixels from the middle. */
  private Point2D pixel(double x, double y) {
    return new Point2D(x - viewport.getWidth() / 2, y - viewport.getHeight() / 2)
        .multiply(preview.loop.size().density());
  }

  private void key(KeyEvent event) {
    if (event.getCode() == KeyCode.ESCAPE && preview.stage.parts.selected.get() != null) {
      preview.stage.parts.selected.set(null);
      event.consume();
    }
  }

  private void press(MouseEvent event) {
    last = new Point2D(event.getX(), event.getY());
  }

  private void drag(MouseEvent event) {
    double right = event.getX() - last.getX();
    double down = event.getY() - last.getY();
    press(event);
    StageViewModel stage = preview.stage;
    if (!stage.active.get()) {
      double density = preview.loop.size().density();
      preview.textureView.drag(right * density, down * density);
      preview.textureView.point(pixel(event.getX(), event.getY()));
    } else if (!event.isPrimaryButtonDown() || event.isShiftDown()) {
      stage.pan(right / viewport.getHeight(), -down / viewport.getHeight());
    } else if (event.isShortcutDown()) {
      stage.lightTurn.set(stage.lightTurn.get() + right * RADIANS_A_UNIT);
    } else {
      stage.orbit(-right * RADIANS_A_UNIT, down * RADIANS_A_UNIT);
    }
  }

  private void click(MouseEvent event) {
    if (event.getButton() != MouseButton.PRIMARY || !event.isStillSincePress()) {
      return;
    }
    double right = (event.getX() - viewport.getWidth() / 2) / viewport.getHeight();
    double up = 0.5 - event.getY() / viewport.getHeight();
    if (event.getClickCount() == 1) {
      preview.stage.pick(right, up);
    } else if (preview.stage.active.get()) {
      preview.stage.pivot(right, up);
    } else {
      preview.textureView.fit();
    }
  }

  private void zoom(double factor, double x, double y) {
    if (preview.stage.active.get()) {
      preview.stage.zoom(factor);
    } else {
      preview.textureView.zoom(factor, pixel(x, y));
    }
  }
}
