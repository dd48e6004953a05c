package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import java.nio.file.Files;
import java.util.Arrays;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kordamp.ikonli.javafx.FontIcon;

/** The room that the panes get, and that what is shown is what is acted on. */
class RoomTest extends WindowFixture {
  @BeforeEach
  void writeModels() {
    pack.cube("a.obj", "map_Kd wood.png");
    pack.png("wood.png", 8, Pack.RED);
    pack.strip("b.obj", 1);
    pack.strip("c.obj", 5);
  }

  @Test
  void aFirstStartOnASmallScreenHasALargeViewAndDetailsThatFit() throws Exception {
    storeSettings("\"windowWidth\": 1280, \"windowHeight\": 720");
    launchAndSettle(pack.root());

    eventually(
        () -> {
          Region view =
              (Region)
                  find(visible().filter(node -> node.getStyleClass().contains("preview-viewport")));
          assertThat(view.getWidth()).isGreaterThanOrEqualTo(560);
          assertThat(view.getHeight()).isGreaterThanOrEqualTo(340);
          assertThat(texts(visible(byId("details")))).contains("wood.png");
          assertThat(visible(byId("details"))).noneMatch(ScrollBar.class::isInstance);
        });
    assertThat(onFx(() -> texts(visible(tile("a.obj"))))).doesNotContain("×1");
    shortcut(KeyCode.M);
    eventually(() -> assertThat(texts(visible(tile("a.obj")))).contains("×1"));
  }

  @Test
  void oneKeyFillsTheWindowArrowsStepAndEscapeReturns() throws Exception {
    launchAndSettle(pack.root());

    push(KeyCode.F11);
    eventually(
        () ->
            assertThat(((Region) byId("preview")).getWidth())
                .isEqualTo(window.stage().getScene().getWidth()));
    push(KeyCode.RIGHT);
    eventually(() -> assertThat(selected()).containsExactly("b.obj"));
    push(KeyCode.ESCAPE);

    eventually(() -> assertThat(byId("grid").isFocused()).isTrue());
  }

  @Test
  void theKeyboardOpensTheContextMenu() throws Exception {
    launchAndSettle(pack.root());

    push(KeyCode.SHIFT, KeyCode.F10);

    eventually(() -> assertThat(texts(visible())).contains("Copy path", "Tag…"));
  }

  @Test
  void theHighlightAndTheSelectionSurviveASortAndASearch() throws Exception {
    storeSettings("\"tableView\": true");
    launchAndSettle(pack.root());

    menu("Triangles");
    eventually(() -> assertThat(listed()).endsWith("a.obj"));
    eventually(
        () ->
            assertThat(
                    rows("table").stream()
                        .filter(row -> is(row, "chosen"))
                        .map(row -> cells(row).get(0)))
                .containsExactly("a.obj"));
    search("a.x");
    search("a.");
    assertThat(onFx(this::selected)).containsExactly("a.obj");
  }

  @Test
  void aGroupAskedForStraightAfterTypingIsOfThatSearchAndLeavesItsSavedNamesakeAlone()
      throws Exception {
    launchAndSettle(pack.root());
    loadGroup("kit", true);

    interact(
        () -> {
          window.browser().searchProperty().set("b.obj");
          window
              .stage()
              .getScene()
              .getAccelerators()
              .get(KeyCombination.valueOf("Shortcut+L"))
              .run();
        });
    answer("group-name", "kit");

    eventually(() -> assertThat(workspace().held().group("kit").orElseThrow().size()).isEqualTo(1));
    assertThat(onFx(() -> workspace().savedGroups().members("kit"))).hasSize(4);
  }

  @Test
  void toFrontMovesTheRowAndAGroupCollapses() throws Exception {
    launchAndSettle(pack.root());
    menu("Pause the queue");
    loadGroup("kit", false);

    click(() -> row("queue", "c.obj"));
    menu("Move to the front");
    eventually(() -> assertThat(table("queue").get(1)).contains("c.obj"));

    click(() -> find(visible(row("queue", "kit")).filter(FontIcon.class::isInstance)));
    eventually(() -> assertThat(table("queue")).hasSize(1));
  }

  @Test
  void problemsCanBeFiltered() throws Exception {
    pack.broken("bad.gltf");
    pack.png("spare.png", 4, Pack.BLUE);
    launchAndSettle(pack.root());
    clickTab("Problems");
    eventually(() -> assertThat(table("problems")).hasSize(2));

    click(() -> byId("problem-filter"));
    write("SPARE");

    eventually(
        () ->
            assertThat(table("problems"))
                .singleElement()
                .satisfies(row -> assertThat(row).contains("spare.png")));
  }

  @Test
  void aTileKeepsItsLastGoodPictureWhileItsTextureIsBeingWritten() throws Exception {
    launchAndSettle(pack.root());
    eventually(() -> assertThat(thumbnailHue("a.obj")).isEqualTo("red"));

    Files.write(
        pack.path("wood.png"), Arrays.copyOf(Files.readAllBytes(pack.path("wood.png")), 30));
    eventually(() -> assertThat(is(tile("wood.png"), "failed")).isTrue());
    settle();
    assertThat(onFx(() -> thumbnailHue("a.obj"))).isEqualTo("red");

    pack.png("wood.png", 8, Pack.BLUE);
    eventually(() -> assertThat(thumbnailHue("a.obj")).isEqualTo("blue"));
  }
}
