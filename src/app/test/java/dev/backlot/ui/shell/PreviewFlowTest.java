package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.render.gl.GpuUsage;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.Statuses;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class PreviewFlowTest extends WindowFixture {
  @Test
  void thePlaceholderComesFirstThenTheMeshThenItsTextureEachFinalizedOnTheFxThread()
      throws Exception {
    pack.cube("crate.obj", "map_Kd red.png");
    pack.png("red.png", 16, Pack.RED);
    gate.hold("crate.obj", "red.png");
    launch(pack.path("crate.obj"));
    eventually(() -> assertThat(texts(visible(byId("preview")))).contains("Loading crate.obj…"));
    eventually(() -> assertThat(gate.steps).containsOnlyOnce("read crate.obj off FX"));
    assertThat(onFx(() -> window.preview.onScreen.getValue().items())).isEmpty();
    assertThat(gate.steps).doesNotContain("finish crate.obj on FX");
    boolean[] placeholder = onFx(PreviewFlowTest::silhouette);

    gate.release("crate.obj");
    eventually(() -> assertThat(window.preview.onScreen.getValue().items()).hasSize(1));
    eventually(() -> assertThat(silhouette()).isNotEqualTo(placeholder));
    assertThat(onFx(WindowFixture::previewHue)).isEqualTo("other");

    gate.release("red.png");
    eventually(() -> assertThat(previewHue()).isEqualTo("red"));
    assertThat(gate.steps)
        .containsSubsequence(
            "read crate.obj off FX", "finish crate.obj on FX", "finish red.png on FX")
        .contains("read red.png off FX");
    eventually(
        () ->
            assertThat(texts(visible(byId("details"))))
                .containsSubsequence(
                    "Triangles",
                    "12",
                    "Size",
                    "2 × 2 × 2 units",
                    "Up",
                    "Y",
                    "Materials",
                    "1",
                    "red.png"));
  }

  @Test
  void savingInAnotherProgramUpdatesPreviewAndThumbnailWithTheCameraUnmoved() throws Exception {
    Path model = pack.cube("crate.obj", "map_Kd paint.png");
    pack.png("paint.png", 16, Pack.RED);
    launchAndSettle(model);
    boolean[] framed = onFx(PreviewFlowTest::silhouette);
    moveTo(onFx(() -> byId("preview")))
        .press(MouseButton.PRIMARY)
        .moveBy(60, 20)
        .release(MouseButton.PRIMARY);
    eventually(() -> assertThat(silhouette()).isNotEqualTo(framed));
    settle();
    boolean[] orbited = onFx(PreviewFlowTest::silhouette);

    pack.png("paint.png", 16, Pack.GREEN);
    expectEverywhere("green");
    pack.text("crate.mtl", "newmtl paint\nKd 0 0 1\n");
    expectEverywhere("blue");
    settle();
    assertThat(difference(onFx(PreviewFlowTest::silhouette), orbited))
        .isLessThan(difference(framed, orbited) / 10);

    String whole = Files.readString(model);
    pack.text("crate.obj", whole.substring(0, whole.length() - 12));
    eventually(
        () ->
            assertThat(texts(visible(byId("details"))))
                .contains("The last good version is shown."));
    assertThat(onFx(WindowFixture::previewHue)).isEqualTo("blue");
    pack.text("crate.mtl", "newmtl paint\nKd 1 0 0\n");
    pack.text("crate.obj", whole);
    expectEverywhere("red");

    Files.delete(model);
    eventually(() -> assertThat(listed()).containsExactly("paint.png"));
    pack.text("crate.obj", whole);
    eventually(() -> assertThat(selected()).containsExactly("crate.obj"));
  }

  @Test
  void thePreviewSaysHowManySelectedModelsItLeavesOut() throws Exception {
    for (int i = 0; i < 14; i++) {
      pack.strip("model" + i + ".obj", 1);
    }
    launchAndSettle(pack.root());
    shortcut(KeyCode.A);
    eventually(
        () ->
            assertThat(texts(visible(byId("preview"))))
                .contains("12 models at true scale", "2 more models not shown"));
  }

  @Test
  void locateMendsEveryModelOfThePackWithoutTouchingIt() throws Exception {
    pack.cube("a.obj", "map_Kd C:\\Users\\kim\\paint.png");
    pack.cube("b.obj", "map_Kd paint.png");
    answer = new Pack(temp).png("library/shelf/paint.png", 8, Pack.GREEN).getParent();
    launchAndSettle(pack.root());
    eventually(
        () ->
            assertThat(String.join("\n", texts(visible(byId("details")))))
                .contains("C:\\Users\\kim\\paint.png", "Tried: "));
    click("Locate");
    click("A folder to look in for all missing files…");
    eventually(
        () ->
            assertThat(List.of(previewHue(), thumbnailHue("a.obj"), thumbnailHue("b.obj")))
                .containsOnly("green"));
    eventually(
        () ->
            assertThat(texts(visible(byId("details"))))
                .anyMatch(text -> text.contains("an engine may not")));
    assertThat(pack.root().toFile().list())
        .containsExactlyInAnyOrder("a.obj", "a.mtl", "b.obj", "b.mtl");

    new Pack(temp).png("library/shelf/paint.png", 8, Pack.BLUE);
    eventually(() -> assertThat(List.of(previewHue(), thumbnailHue("b.obj"))).containsOnly("blue"));
  }

  @Test
  void reloadCompilesAgainInPlaceAndUnloadFreesMemoryAndTheGpu() throws Exception {
    Path model = pack.cube("crate.obj", "map_Kd red.png");
    pack.png("red.png", 16, Pack.RED);
    launchAndSettle(model);
    eventually(() -> assertThat(workspace().pipeline().renderer().usage().objects()).isPositive());
    Object before = loadedValueOf(model);
    gate.hold("crate.obj");
    showMonitor();
    type(KeyCode.F5);
    eventually(() -> assertThat(cells(row("loaded", "crate.obj"))).contains("reloading"));
    assertThat(onFx(WindowFixture::previewHue)).isEqualTo("red");
    gate.release("crate.obj");
    eventually(
        () ->
            assertThat(workspace().statuses().all())
                .extracting(
                    status ->
                        AssetPipeline.nameOf(status.id())
                            + " "
                            + Statuses.state(status)
                            + " refs "
                            + status.count()
                            + " reads "
                            + status.reads())
                .containsExactly("crate.obj ready refs 1 reads 2", "red.png ready refs 1 reads 1"));
    assertThat(loadedValueOf(model)).isNotSameAs(before);

    shortcut(KeyCode.U);
    eventually(() -> assertThat(texts(visible())).contains("Unloaded", "0 loaded, 0 B"));
    eventually(
        () -> assertThat(workspace().pipeline().renderer().usage()).isEqualTo(GpuUsage.NONE));
    assertThat(model).exists();
    click("Load again");
    eventually(() -> assertThat(previewHue()).isEqualTo("red"));
  }

  @Test
  void steppingReadsTheNextAssetAheadAndAJumpLetsItGo() throws Exception {
    Stream.of("a", "b", "c", "d").forEach(name -> pack.strip(name + ".obj", 1));
    launchAndSettle(pack.path("a.obj"));
    showMonitor();
    onFx(() -> window.browser.selection().select(window.browser.resultsProperty().get().get(1)));
    eventually(() -> assertThat(cells(row("loaded", "c.obj"))).contains("ready"));
    onFx(() -> window.browser.selection().select(window.browser.resultsProperty().get().get(3)));
    eventually(
        () -> assertThat(table("loaded")).extracting(row -> row.get(0)).containsExactly("d.obj"));
  }

  private void expectEverywhere(String hue) {
    eventually(
        () -> assertThat(List.of(previewHue(), thumbnailHue("crate.obj"))).containsOnly(hue));
  }

  /** Samples where the preview is much brighter than its backdrop. */
  private static boolean[] silhouette() {
    Image image = byId("preview").snapshot(null, null);
    int side = 64;
    boolean[] lit = new boolean[side * side];
    for (int i = 0; i < lit.length; i++) {
      int row = i / side;
      lit[i] =
          image
                  .getPixelReader()
                  .getColor(
                      (int) (image.getWidth() * (i % side) / side),
                      (int) (image.getHeight() * row / side))
                  .getBrightness()
              > 0.35;
    }
    return lit;
  }

  private static int difference(boolean[] a, boolean[] b) {
    int count = 0;
    for (int i = 0; i < a.length; i++) {
      count += a[i] == b[i] ? 0 : 1;
    }
    return count;
  }

  private Object loadedValueOf(Path file) {
    AssetPipeline pipeline = workspace().pipeline();
    return onFx(() -> pipeline.assets().find(pipeline.idOf(file)).orElseThrow());
  }

  @Test
  void aTextureOutsideTheFolderShowsWhenItsOwnFolderIsMadeLater() throws Exception {
    launchAndSettle(pack.cube("a.obj", "map_Kd ../shared/maps/paint.png"));

    Files.createDirectories(temp.resolve("Shared/maps"));
    new Pack(temp).png("Shared/maps/paint.png", 4, Pack.GREEN);

    eventually(() -> assertThat(previewHue()).isEqualTo("green"));
  }
}
