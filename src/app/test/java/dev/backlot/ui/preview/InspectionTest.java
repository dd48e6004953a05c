package dev.backlot.ui.preview;

import static dev.backlot.render.Paint.unlit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Clip;
import dev.backlot.format.ModelFacts;
import dev.backlot.render.Shapes;
import dev.backlot.render.scene.Backdrop;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.Slider;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.text.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A red door on the left, which a clip lifts, and a green wall, which a morph widens. */
class InspectionTest extends PreviewFixture {
  private static final int BACKDROP = Backdrop.DARK.argb();

  private Playback playback;

  private static PreviewItem house() {
    Shapes shapes = new Shapes().units(ModelFacts.Up.Y, 0.01);
    shapes
        .add("door", Shapes.at(-3, 0, 0, 1), shapes.square(unlit(1, 0, 0)).build())
        .add(
            "wall",
            Shapes.at(3, 0, 0, 1),
            shapes.square(unlit(0, 1, 0)).morph(-3, 0, 0, 0, 0, 0, 0, 0, 0, -3, 0, 0).build())
        .clip(
            "a lift with a very long name indeed",
            0,
            Clip.Property.TRANSLATION,
            Clip.Interpolation.LINEAR,
            -3,
            0,
            0,
            -3,
            4,
            0)
        .clip("cross", 0, Clip.Property.TRANSLATION, Clip.Interpolation.STEP, 0, 0, 0, 0, 0, 0);
    return model("house.glb", shapes.build());
  }

  @BeforeEach
  void showBothFromTheFront() {
    show(house());
    choose("Guides", "Grid");
    type(KeyCode.DIGIT1, KeyCode.F);
    settle();
    playback = preview.stage.playback;
  }

  @Test
  void theSizeAndTheGridAreGivenInTheFilesUnits() {
    type(KeyCode.G);
    eventually(() -> assertThat(caption("measures")).isEqualTo("8 × 2 × 0 cm  ·  Grid 1 cm"));
  }

  @Test
  void aViewModeIsChosenFromTheToolbar() {
    clickOn(named("Shading")).clickOn("Normals");
    eventually(() -> assertThat(colourAt(150, 0) & 0xFEFEFF).isIn(0x8080FF, 0x7E7EFF));
  }

  @Test
  void aClickPicksAPartForTheTreeAndHHidesIt() {
    clickOn(spot(-150, 0));
    TreeView<?> tree = (TreeView<?>) named("Parts");
    eventually(() -> assertThat(tree.getSelectionModel().getSelectedIndex()).isEqualTo(1));
    type(KeyCode.H);
    expectColour(-150, 0, BACKDROP);
    expectColour(150, 0, GREEN);
    clickOn(spot(0, 0)).clickOn(named("Show all parts"));
    expectColour(-150, 0, RED);
  }

  @Test
  void aPartIsIsolatedFromTheTreeAndHiddenByItsEye() {
    clickOn("wall").clickOn(named("Isolate the selected part"));
    expectColour(-150, 0, BACKDROP);
    expectColour(150, 0, GREEN);
    clickOn(named("Isolate the selected part"));
    expectColour(-150, 0, RED);
    clickOn(onFx(() -> lookup("door").query().getParent().lookup(".eye")));
    expectColour(-150, 0, BACKDROP);
  }

  @Test
  void aReloadKeepsWhatIsHiddenUnlessThePartsHaveChanged() {
    clickOn("door").type(KeyCode.H);
    show(house());
    expectColour(-150, 0, BACKDROP);
    expectColour(150, 0, GREEN);
    show(model("house.glb", Shapes.card(unlit(1, 0, 0))));
    expectColour(0, 0, RED);
  }

  @Test
  void aMorphSliderMovesByKeyboardAndIsReset() {
    clickOn("target 0").type(KeyCode.RIGHT, 10);
    expectColour(0, 0, GREEN);
    clickOn(named("Reset the morph targets"));
    expectColour(0, 0, BACKDROP);
  }

  @Test
  void spacePlaysEvenAfterAButtonWasClickedAndScrubbingPauses() {
    clickOn(named("Frame")).type(KeyCode.SPACE);
    eventually(() -> assertThat(playback.seconds.get()).isGreaterThan(0.1));
    clickOn(named("Time"));
    assertThat(onFx(playback.playing::get)).isFalse();
    assertThat(onFx(playback.seconds::get)).isCloseTo(1, within(0.1));
    expectColour(-150, 0, BACKDROP);
    expectColour(-150, -90, RED);
  }

  @Test
  void stepsGoByFramesRoundTheEndsAndSpeedScalesTime() {
    type(KeyCode.PERIOD, KeyCode.PERIOD, KeyCode.PERIOD);
    assertThat(onFx(playback.seconds::get)).isEqualTo(0.1);
    type(KeyCode.COMMA, 4);
    assertThat(onFx(playback.seconds::get)).isEqualTo(2);
    choose("Animation", "Speed", "0.25×");
    run(
        () -> {
          playback.playOrPause();
          playback.advance(2);
          playback.playOrPause();
        });
    assertThat(onFx(playback.seconds::get)).isEqualTo(0.5);
  }

  @Test
  void anotherClipOrTheRestPoseCanBeChosen() {
    clickOn(named("Clip")).clickOn("cross");
    expectColour(0, 0, RED);
    choose("Animation", "Clip", "Rest pose");
    expectColour(0, 0, BACKDROP);
  }

  @Test
  void everyControlFitsIsNamedAndCanBeReachedByKeyboard() {
    assertBarsAreSound();
    show(new PreviewItem.OfTexture(Path.of("wall.png"), Shapes.image(4096, new int[4096]), false));
    assertBarsAreSound();
  }

  /** A tooltip is made when the pointer first comes. */
  private static String tooltipOf(Control control) {
    control.fireEvent(
        new MouseEvent(
            MouseEvent.MOUSE_ENTERED,
            0,
            0,
            0,
            0,
            MouseButton.NONE,
            0,
            false,
            false,
            false,
            false,
            false,
            false,
            false,
            false,
            false,
            false,
            null));
    return ((Tooltip) control.getProperties().get(Tooltip.class)).getText();
  }

  private void assertBarsAreSound() {
    eventually(
        () -> {
          List<Control> controls =
              visible(pane.getScene().getRoot())
                  .filter(node -> node.getStyleClass().contains("preview-bar"))
                  .flatMap(bar -> ((HBox) bar).getChildren().stream())
                  .filter(node -> node instanceof Control && node.isVisible())
                  .map(Control.class::cast)
                  .toList();
          assertThat(controls).hasSizeGreaterThan(12).anyMatch(Slider.class::isInstance);
          for (Control control : controls) {
            assertThat(control.localToScene(control.getLayoutBounds()).getMaxX())
                .isLessThanOrEqualTo(480);
            if (!(control instanceof Label)) {
              assertThat(control.getAccessibleText()).isNotBlank();
              assertThat(tooltipOf(control)).startsWith(control.getAccessibleText());
              assertThat(control.isFocusTraversable()).isTrue();
            }
            Node text = control.lookup("LabeledText");
            if (text != null && !control.getStyleClass().contains("clip")) {
              assertThat(((Text) text).getText()).isEqualTo(((Labeled) control).getText());
            }
          }
        });
  }

  @Test
  void oneOfThousandsOfClipsIsFoundByTyping() {
    run(
        () ->
            preview.stage.playback.clips.setAll(
                IntStream.range(0, 2000).mapToObj(i -> "clip " + i).toList()));
    clickOn(named("Clip")).write("1999").type(KeyCode.ENTER);
    eventually(() -> assertThat(preview.stage.playback.clip.get()).isEqualTo("clip 1999"));
  }
}
