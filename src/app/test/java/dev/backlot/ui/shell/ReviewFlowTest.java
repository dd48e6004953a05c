package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.Pack;
import dev.backlot.Rigs;
import dev.backlot.render.scene.Camera;
import dev.backlot.workspace.loading.AssetPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.shape.Polyline;
import org.junit.jupiter.api.Test;

class ReviewFlowTest extends WindowFixture {
  private void select(String name) {
    interact(() -> window.open(pack.path(name)));
  }

  private void awaitInPreview(String text) {
    eventually(
        () -> assertThat(texts(visible(byId("preview")))).anyMatch(shown -> shown.contains(text)));
  }

  private List<String> loaded() {
    return workspace().statuses().all().stream()
        .filter(status -> !AssetPipeline.isSmall(status.id()))
        .map(status -> AssetPipeline.nameOf(status.id()))
        .toList();
  }

  @Test
  void aSaveSaysWhatItChangedAndItsEarlierVersionIsHeldUntilItIsLetGo() throws Exception {
    pack.cube("crate.obj", "map_Kd paint.png");
    pack.png("paint.png", 16, Pack.RED);
    launchAndSettle(pack.path("crate.obj"));
    pack.png("paint.png", 32, Pack.BLUE);
    awaitInPreview("Saved: 1 map changed");
    assertThat(onFx(this::loaded)).contains("crate.obj (before the save)");

    click("Compare");
    eventually(
        () ->
            assertThat(table("changes"))
                .anyMatch(row -> row.get(1).contains("16 × 16") && row.get(2).contains("32 × 32")));
    click("Flip");
    eventually(() -> assertThat(previewHue()).isEqualTo("red"));
    menu("Flip between the two");
    eventually(() -> assertThat(previewHue()).isEqualTo("blue"));

    click("Wipe");
    eventually(() -> assertThat(List.of(hueAt(-40), hueAt(40))).containsExactly("red", "blue"));
    targetWindow(window.stage).push(KeyCode.ESCAPE);
    eventually(() -> assertThat(texts(visible(byId("preview")))).doesNotContain("Flip"));
    menu("UV layout");
    awaitInPreview("0.0% used");
    interact(() -> window.browser.selection().clear());
    eventually(() -> assertThat(loaded()).isEmpty());
    eventually(() -> assertThat(workspace().pipeline().assets().bytes()).isZero());
  }

  @Test
  void clipsPlayOnThePinnedCharacterAndLooseMapsGoOnABallAndOnAModel() throws Exception {
    Rigs.character(pack, "hero.gltf");
    Rigs.stride(pack, "moves/walk.gltf");
    Path grey = pack.cube("grey.obj", "map_Kd gone.png");
    pack.png("moss_BaseColor.png", 16, Pack.GREEN);
    pack.png("moss_Roughness.png", 16, 0xFFFFFF);
    pack.png("blue.png", 16, Pack.BLUE);
    launchAndSettle(pack.path("hero.gltf"));

    eventually(
        () ->
            assertThat(window.preview.stage.playback.clipFiles)
                .containsExactly(pack.path("moves/walk.gltf")));
    menu("Next clip");
    awaitInPreview("walk.gltf: 2 of 3 bones matched. Not Tail");
    interact(
        () ->
            workspace()
                .held()
                .setPinned(workspace().pipeline().idOf(pack.path("hero.gltf")), true));
    select("moss_Roughness.png");
    click("See the material");
    awaitInPreview("moss (2 maps)");
    eventually(() -> assertThat(previewHue()).isEqualTo("green"));
    menu("Leave the tools");
    select("moves/walk.gltf");
    awaitInPreview("walk.gltf: 2 of 3 bones matched");
    awaitInPreview("hero.gltf");

    select("grey.obj");
    awaitInPreview("1 texture missing");
    answer = pack.path("blue.png");
    interact(() -> workspace().settings().locate(grey, "gone.png", answer));
    interact(() -> workspace().applySettings());
    eventually(() -> assertThat(previewHue()).isEqualTo("blue"));

    String source = Files.readString(grey);
    answer = pack.path("moss_BaseColor.png");
    menu("Try a texture on the model or the selected part…");
    eventually(() -> assertThat(previewHue()).isEqualTo("green"));
    assertThat(onFx(() -> workspace().marks().marks().tried(grey)))
        .isEqualTo(Map.of("", List.of(answer)));
    assertThat(grey).hasContent(source);
    click("Take off");
    eventually(() -> assertThat(previewHue()).isEqualTo("blue"));
  }

  private static String hueAt(int right) {
    Image image = byId("preview").lookup(".preview-viewport").snapshot(null, null);
    return Pack.hue(
        image
            .getPixelReader()
            .getArgb((int) image.getWidth() / 2 + right, (int) image.getHeight() / 2));
  }

  @Test
  void theRulerMeasuresBetweenTwoClicksAndSelectsNoPart() throws Exception {
    launchAndSettle(pack.cube("crate.obj", "Kd 1 0 0"));
    menu("Front");
    menu("Orthographic");
    menu("Ruler");
    awaitInPreview("Click a point on the model");
    settle();
    Node view = onFx(() -> byId("preview").lookup(".preview-viewport"));
    moveTo(view).moveBy(-30, 20).clickOn();
    awaitInPreview("Click another point");
    moveBy(60, -45).clickOn();
    // An orthographic picture is as high as the camera's spread at its distance.
    double unit =
        onFx(
            () ->
                2
                    * Camera.SPREAD
                    * window.preview.loop.shown.get().frame().view().camera().distance()
                    / view.getLayoutBounds().getHeight());
    eventually(
        () ->
            assertThat(texts(visible(byId("preview"))))
                .anySatisfy(
                    text ->
                        assertThat(
                                Pattern.compile("([\\d.]+) units")
                                    .matcher(text)
                                    .results()
                                    .mapToDouble(
                                        figure -> Double.parseDouble(figure.group(1)) / unit)
                                    .toArray())
                            .containsExactly(new double[] {75, 60, 45}, within(1.5))));
    assertThat(onFx(() -> window.preview.stage.parts.selected.get())).isNull();
  }

  @Test
  void theHistogramGivesEachChannelsRange() throws Exception {
    launchAndSettle(pack.png("paint.png", 16, 0xC81040));
    menu("Histogram");
    awaitInPreview("R 200 to 200 · G 16 to 16 · B 64 to 64 · A 255 to 255");
    eventually(
        () -> assertThat(visible(byId("histogram")).filter(Polyline.class::isInstance)).hasSize(3));
  }
}
