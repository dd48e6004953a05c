package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.UnityProject;
import org.junit.jupiter.api.Test;

/** An engine's project in the window. */
class EngineFlowTest extends WindowFixture {
  @Test
  void savingAMaterialReloadsWhatWearsItAndAPrefabWithNoMeshIsNotListed() throws Exception {
    UnityProject unity = new UnityProject(pack);
    unity.crate("Assets");
    pack.text("ProjectSettings/ProjectVersion.txt", "");
    unity.asset("Assets/Prefabs/Menu.prefab", UnityProject.object(10, "Menu", 0));
    launchAndSettle(pack.path("Assets/Prefabs/Crate.prefab"));
    eventually(() -> assertThat(previewHue()).isEqualTo("red"));
    eventually(() -> assertThat(listed()).containsExactly("Crate.prefab"));
    eventually(
        () ->
            assertThat(texts(visible(byId("details"))))
                .contains("wood.mat", "wood.png", "License.txt")
                .doesNotContain("wood.mat.meta"));

    unity.asset(
        "Assets/Materials/wood.mat",
        UnityProject.material(
            UnityProject.STANDARD, UnityProject.map("_MainTex", "spare.png"), "", ""));

    eventually(() -> assertThat(previewHue()).isEqualTo("blue"));
    eventually(() -> assertThat(thumbnailHue("Crate.prefab")).isEqualTo("blue"));
  }

  @Test
  void unitysPreviewStandsInUntilOursIsDrawn() throws Exception {
    UnityProject unity = new UnityProject(pack);
    unity.crate("draft/Assets");
    gate.hold("Crate.prefab");
    launch(unity.packageOf("pack.unitypackage", "draft"));
    eventually(() -> assertThat(thumbnailHue("Crate.prefab")).isEqualTo("green"));

    gate.release("Crate.prefab");

    eventually(() -> assertThat(thumbnailHue("Crate.prefab")).isEqualTo("red"));
  }
}
