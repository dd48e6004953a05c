package dev.backlot.render;

import static dev.backlot.render.Paint.unlit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Model;
import dev.backlot.format.Vec3;
import dev.backlot.render.scene.Camera;
import org.junit.jupiter.api.Test;

class CameraTest {
  private static final Camera CLOSE = Camera.THREE_QUARTER.at(new Vec3(1, 0, 0), 4);

  private static Model square(double x, double scale) {
    Shapes shapes = new Shapes();
    return shapes
        .add("square", Shapes.at(x, 0, 0, scale), shapes.square(unlit(1, 0, 0)).build())
        .build()
        .model();
  }

  @Test
  void aModelOfAnotherSizeAndPivotFillsTheSamePlace() {
    Camera camera = CLOSE.refitted(square(0, 1), square(50, 10));

    assertThat(camera.target().x()).isCloseTo(60, within(1e-4));
    assertThat(camera.distance()).isCloseTo(40, within(1e-4));
  }

  @Test
  void aModelThatLostALittleOfItsOutlineIsSeenFromTheSamePlace() {
    assertThat(CLOSE.refitted(square(0, 1), square(0, 0.98))).isEqualTo(CLOSE);
  }
}
