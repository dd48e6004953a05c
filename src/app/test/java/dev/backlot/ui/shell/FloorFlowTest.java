package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.gl.GpuUsage;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A group on the preview's floor. */
class FloorFlowTest extends WindowFixture {
  private TexturedModel cell(int index) {
    return window.preview.stage.floor.get().cells().get(index).content();
  }

  private boolean isBox(int index) {
    return cell(index).model().materials().get(0).name().equals("Box");
  }

  @Test
  void aMemberIsABoxThenAGreyModelThenTexturedAndABoxAgainOnceItIsUnloaded() throws Exception {
    Path crate = pack.cube("crate.obj", "map_Kd red.png");
    pack.png("red.png", 16, Pack.RED);
    Path first = pack.strip("a.obj", 1);
    gate.hold("crate.obj", "red.png");
    launch(pack.path("a.obj"));
    interact(() -> window.loadGroup("level", List.of(crate)));
    goTo("level");
    eventually(() -> assertThat(listed()).containsExactly("crate.obj"));
    eventually(() -> assertThat(previewHue()).as("a box that is being read").isEqualTo("blue"));

    gate.release("crate.obj");
    eventually(() -> assertThat(cell(0).textures()).containsExactly(TextureState.Absent.LOADING));
    eventually(() -> assertThat(previewHue()).isEqualTo("other"));
    gate.release("red.png");
    eventually(() -> assertThat(previewHue()).isEqualTo("red"));

    showMonitor();
    settle();
    click(() -> byId("preview"));
    eventually(
        () ->
            assertThat(List.of(row("queue", "crate.obj"), row("loaded", "crate.obj")))
                .allMatch(row -> is(row, "chosen")));
    assertThat(onFx(() -> workspace().statuses().of(crate).orElseThrow().count()))
        .as("the floor holds nothing")
        .isEqualTo(1);

    interact(() -> window.loadGroup("level", List.of(crate, first)));
    eventually(() -> assertThat(List.of(isBox(0), isBox(1))).containsOnly(false));
    click("Unload");
    eventually(() -> assertThat(List.of(isBox(0), isBox(1))).containsExactly(true, false));

    menu("Unload the group");
    eventually(() -> assertThat(workspace().pipeline().assets().bytes()).isZero());
    eventually(
        () -> assertThat(workspace().pipeline().renderer().usage()).isEqualTo(GpuUsage.NONE));
  }

  @Test
  void aLoadedAssetHasItsPictureThoughNoWorkerIsFreeToMakeASmallOne() throws Exception {
    pack.strip("a.obj", 1);
    Path crate = pack.cube("crate.obj", "Kd 0 1 0");
    storeSettings("\"workers\": 2");
    gate.hold("crate.obj (thumbnail)");
    launch(pack.root());
    interact(() -> window.loadGroup("level", List.of(crate)));
    eventually(() -> assertThat(thumbnailHue("crate.obj")).isEqualTo("green"));
  }
}
