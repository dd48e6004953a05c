package dev.backlot.ui.preview;

import static dev.backlot.render.Paint.unlit;
import static dev.backlot.render.Shapes.ball;
import static dev.backlot.render.Shapes.card;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.format.Material;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.Shapes;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Pixels;
import dev.backlot.render.scene.ViewSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.scene.image.WritableImage;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the pane shows as a selection loads. */
class PreviewPaneTest extends PreviewFixture {
  private static final Path HOUSE = Path.of("house.obj");

  /** Keeps the render thread from drawing until the returned future is completed. */
  private static CompletableFuture<Void> holdRenderer() {
    CompletableFuture<Void> gate = new CompletableFuture<>();
    var pixels = new Pixels(ByteBuffer.allocateDirect(4).asIntBuffer(), 1, 1, 1, 1);
    var empty = new ModelStage(List.of(), Camera.THREE_QUARTER, ViewSettings.PLAIN);
    var unused =
        RENDERER.frame(
            empty,
            FrameQuality.DRAFT,
            pixels,
            () -> {
              gate.join();
              return true;
            });
    return gate;
  }

  private static TexturedModel heavy() {
    Shapes shapes = new Shapes();
    return shapes
        .add(shapes.ball(unlit(1, 0, 0), 16).build())
        .standIn(shapes.ball(unlit(0, 0, 1), 4).build())
        .build();
  }

  @Test
  void withNothingSelectedItSaysWhatToDoAndAFailureGivesItsReason() {
    run(() -> preview.hint.set("Select a model"));
    eventually(() -> assertThat(caption("detail")).startsWith("Select a model"));
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    show(new PreviewItem.Failed(HOUSE, "The file ends early."));
    eventually(
        () -> {
          assertThat(caption("headline")).isEqualTo("Cannot load house.obj");
          assertThat(caption("detail")).isEqualTo("The file ends early.");
          assertThat(colourAt(0, 70)).isEqualTo(Backdrop.DARK.argb());
        });
  }

  @Test
  void theThumbnailStaysUntilTheFirstFrameAndTheWindowDoesNotWaitForIt() {
    WritableImage thumbnail = new WritableImage(1, 1);
    thumbnail.getPixelWriter().setArgb(0, 0, GREEN);
    show(new PreviewItem.Loading(HOUSE, thumbnail));
    expectColour(0, 0, GREEN);

    PreviewItem loaded = model("house.obj", ball(unlit(1, 0, 0)));
    CompletableFuture<Void> gate = holdRenderer();
    try {
      run(() -> preview.show(List.of(loaded)));
      expectColour(0, 0, GREEN);
      assertThat(onFx(preview.loop.settled::get)).isFalse();
      assertThat(onFx(preview.onScreen::getValue).items()).isEmpty();
    } finally {
      gate.complete(null);
    }
    settle();
    expectColour(0, 0, RED);
    assertThat(onFx(preview.onScreen::getValue)).isEqualTo(new OnScreen(List.of(loaded), false));
  }

  @Test
  void aFrameOfAnEarlierSelectionNeverReachesTheScreen() {
    List<OnScreen> seen = new ArrayList<>();
    run(() -> preview.onScreen.addListener((property, old, now) -> seen.add(now)));
    PreviewItem second = model("second.obj", ball(unlit(0, 1, 0)));
    CompletableFuture<Void> gate = holdRenderer();
    run(() -> preview.show(List.of(model("first.obj", ball(unlit(1, 0, 0))))));
    run(() -> preview.show(List.of(second)));
    gate.complete(null);
    settle();
    assertThat(seen).containsExactly(new OnScreen(List.of(second), false));
  }

  @Test
  void aHeavyModelShowsItsStandInFirstAndIsThenRefined() {
    List<Boolean> simplified = new ArrayList<>();
    run(
        () ->
            preview.onScreen.addListener((property, old, now) -> simplified.add(now.simplified())));
    show(model("heavy.glb", heavy()));
    assertThat(simplified).containsExactly(true, false);
    expectColour(0, 0, RED);
  }

  @Test
  void texturesArriveLaterAndTheCaptionSaysWhatIsLacking() {
    TexturedModel loading =
        card(unlit(1, 1, 1).map(Material.Slot.BASE_COLOUR), TextureState.Absent.LOADING);
    show(model("house.obj", loading));
    eventually(() -> assertThat(caption("status")).isEqualTo("1 texture loading"));
    show(
        model(
            "house.obj", new TexturedModel(loading.model(), List.of(TextureState.Absent.MISSING))));
    eventually(() -> assertThat(caption("status")).isEqualTo("1 texture missing"));
    TextureState blue = new TextureState.Ready(Shapes.image(1, BLUE));
    show(model("house.obj", new TexturedModel(loading.model(), List.of(blue))));
    expectColour(0, -20, BLUE);
    eventually(() -> assertThat(caption("status")).isEmpty());
  }

  @Test
  void aReloadFreesTheOldModelWithoutBlankingThePicture() {
    TexturedModel old = ball(unlit(1, 0, 0));
    show(model("house.obj", old));
    old.model().storage().close();
    choose("Guides", "Grid");
    settle();
    expectColour(0, 0, RED);
    show(model("house.obj", ball(unlit(0, 1, 0))));
    expectColour(0, 0, GREEN);
  }

  @Test
  void severalModelsAreFramedTogetherAsTheyArrive() {
    PreviewItem red = model("red.obj", ball(unlit(1, 0, 0)));
    PreviewItem broken = new PreviewItem.Failed(Path.of("broken.obj"), "Empty.");
    show(red, new PreviewItem.Loading(Path.of("green.obj"), null), broken);
    eventually(() -> assertThat(caption("status")).contains("1 file loading", "1 file failed"));
    show(red, model("green.obj", ball(unlit(0, 1, 0))), broken);
    expectColour(-100, -20, RED);
    expectColour(100, 20, GREEN);
    eventually(() -> assertThat(caption("title")).isEqualTo("2 models at true scale"));
  }

  @Test
  void theBackdropFollowsItsSwitch() {
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    choose("Light", "Dark backdrop");
    settle();
    expectColour(-200, -80, Backdrop.LIGHT.argb());
  }

  @Test
  void anEnvironmentIsChosenFromTheMenuAndBecomesTheSky() {
    Path beach = Path.of("beach.hdr");
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    run(() -> preview.environmentChoices.add(beach));
    choose("Light", "Environment", "beach.hdr");
    assertThat(onFx(preview.chosenEnvironment::get)).isEqualTo(beach);
    run(() -> preview.stage.setEnvironment(Shapes.image(1, BLUE)));
    expectColour(-200, -80, BLUE);
    choose("Light", "Skybox");
    expectColour(-200, -80, Backdrop.DARK.argb());
  }

  @Test
  void aSavedPictureIsTheViewAndAFailureToSaveIsTold(@TempDir Path folder) throws IOException {
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    run(() -> preview.savePicture(folder.resolve("ball.png"), true));
    eventually(() -> assertThat(caption("notice")).isEqualTo("Saved ball.png"));
    var saved = ImageIO.read(folder.resolve("ball.png").toFile());
    assertThat(saved.getWidth()).isEqualTo(480);
    assertThat(saved.getRGB(240, saved.getHeight() / 2)).isEqualTo(RED);
    assertThat(saved.getRGB(0, 0)).isZero();

    run(() -> preview.savePicture(folder.resolve("ball.png/ball.png"), false));
    eventually(() -> assertThat(caption("notice")).startsWith("Could not save ball.png."));
  }

  @Test
  void onAHiDpiScreenEveryDevicePixelIsDrawn() {
    run(
        () -> {
          pane.getScene().getWindow().setRenderScaleX(2);
          pane.getScene().getWindow().setRenderScaleY(2);
        });
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    eventually(() -> assertThat(preview.loop.shown.get().frame().width()).isEqualTo(960));
    expectColour(0, 0, RED);
  }

  @Test
  void noFrameIsDrawnIntoTheImageOnScreenOrTheOneJustBefore() {
    show(model("ball.obj", ball(unlit(1, 0, 0))));
    List<Object> images = new ArrayList<>();
    List<Integer> pulses = new ArrayList<>();
    int[] pulse = {0};
    run(
        () -> {
          pane.getScene().addPostLayoutPulseListener(() -> pulse[0]++);
          preview.loop.shown.subscribe(
              shown -> {
                images.add(shown == null ? "" : shown.image());
                pulses.add(pulse[0]);
              });
        });
    choose("Camera", "Turntable");
    eventually(() -> assertThat(images).hasSizeGreaterThan(12));
    choose("Camera", "Turntable");
    settle();
    for (int i = 1; i < images.size(); i++) {
      int before = images.subList(0, i).lastIndexOf(images.get(i));
      if (before >= 0) {
        assertThat(pulses.get(i) - pulses.get(before + 1)).isGreaterThanOrEqualTo(2);
      }
    }
  }
}
