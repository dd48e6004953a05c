package dev.backlot.ui.preview;

import static dev.backlot.render.Paint.unlit;
import static dev.backlot.render.Shapes.ball;
import static dev.backlot.render.Shapes.card;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.TexturedModel;
import dev.backlot.render.Shapes;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.FrameQuality;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class CameraControlTest extends PreviewFixture {
  private Camera camera() {
    settle();
    return onFx(preview.stage.camera::get);
  }

  private static TexturedModel large() {
    Shapes shapes = new Shapes();
    return shapes
        .add("ball", Shapes.at(0, 0, 0, 9), shapes.ball(unlit(0, 1, 0), 8).build())
        .build();
  }

  @Test
  void theMouseOrbitsPansAndZoomsAndFFramesAgain() {
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    Camera first = camera();
    drag(spot(0, 0), MouseButton.PRIMARY).dropTo(spot(50, 20));
    assertThat(camera().yaw()).isLessThan(first.yaw());
    assertThat(camera().pitch()).isGreaterThan(first.pitch());
    assertThat(camera().target()).isEqualTo(first.target());

    drag(spot(-100, 0), MouseButton.SECONDARY).dropTo(spot(100, 0));
    expectColour(200, 0, RED);
    assertThat(onFx(() -> colourAt(0, -30))).isNotEqualTo(RED);

    wheelForward(3, spot(0, 0));
    assertThat(camera().distance()).isLessThan(first.distance());
    type(KeyCode.F);
    assertThat(camera().target()).isEqualTo(first.target());
    assertThat(camera().distance()).isCloseTo(first.distance(), within(0.02));
  }

  @Test
  void numberKeysChooseViewsButNotWhileTheUserTypes() {
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    Camera first = camera();
    clickOn(search).type(KeyCode.DIGIT1, KeyCode.DIGIT5, KeyCode.NUMPAD3, KeyCode.T, KeyCode.SPACE);
    assertThat(camera()).isEqualTo(first);

    clickOn(spot(-200, -60)).type(KeyCode.DIGIT1, KeyCode.DIGIT5);
    assertThat(camera()).isEqualTo(first.facing(0, 0).withOrthographic(true));
    type(KeyCode.NUMPAD3);
    assertThat(camera().yaw()).isEqualTo(Math.PI / 2);
    type(KeyCode.DIGIT7);
    assertThat(camera().pitch()).isEqualTo(Math.PI / 2);
  }

  @Test
  void aClickOnAnAxisLooksAlongIt() {
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    clickOn(named("Look from +X"));
    assertThat(camera().yaw()).isEqualTo(Math.PI / 2);
  }

  @Test
  void newDataForTheSamePathKeepsTheCameraAndAnotherPathResetsItUnlessAsked() {
    show(model("a.obj", ball(unlit(1, 0, 0))));
    Camera framed = camera();
    show(new PreviewItem.Loading(Path.of("a.obj"), null));
    show(model("a.obj", large()));
    assertThat(camera()).isEqualTo(framed);

    show(model("b.obj", large()));
    Camera wide = camera();
    assertThat(wide.distance()).isGreaterThan(8 * framed.distance());

    choose("Camera", "Keep the camera between files");
    show(model("c.obj", ball(unlit(1, 0, 0))));
    assertThat(camera()).isEqualTo(wide);
  }

  @Test
  void aDoubleClickMakesThatPointThePivot() {
    show(model("card.obj", card(unlit(1, 0, 0))));
    type(KeyCode.DIGIT1);
    settle();
    doubleClickOn(spot(60, 0));
    eventually(() -> assertThat(preview.stage.camera.get().target().x()).isBetween(0.3, 0.8));
    assertThat(camera().target().z()).isCloseTo(0, within(1e-9));
  }

  @Test
  void theUpAxisSwitchLaysAWallFlat() {
    show(model("card.obj", card(unlit(1, 0, 0))));
    choose("Guides", "Grid");
    choose("Camera", "Top");
    choose("Camera", "Up axis", "Z up");
    expectColour(40, 40, RED);
  }

  @Test
  void theTurntableTurnsUntilItIsStoppedAndThePictureIsThenRefined() {
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    double yaw = camera().yaw();
    type(KeyCode.T);
    eventually(() -> assertThat(preview.stage.camera.get().yaw()).isLessThan(yaw - 0.05));
    type(KeyCode.T);
    settle();
    assertThat(onFx(() -> preview.loop.shown.get().quality())).isEqualTo(FrameQuality.REFINED);
  }
}
