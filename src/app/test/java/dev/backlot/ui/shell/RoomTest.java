package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.ui.common.Action;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
          assertThat(view.getWidth()).isGreaterThanOrEqualTo(450);
          assertThat(((Region) byId("grid")).getWidth()).isBetween(600.0, 680.0);
          assertThat(view.getHeight()).isGreaterThanOrEqualTo(340);
          assertThat(texts(visible(byId("details")))).contains("wood.png");
          assertThat(visible(byId("details"))).noneMatch(ScrollBar.class::isInstance);
        });
    assertThat(onFx(() -> texts(visible(tile("a.obj"))))).doesNotContain("×1");
    loadGroup("kit");
    eventually(() -> assertThat(texts(visible(tile("a.obj")))).contains("×2"));
  }

  @Test
  void theQueueShowsTenRowsOnASmallScreen() throws Exception {
    IntStream.range(0, 12).forEach(i -> pack.strip("m" + i + ".obj", 1));
    storeSettings("\"windowWidth\": 1280, \"windowHeight\": 700");
    launchAndSettle(pack.root());
    loadGroup("kit");
    shortcut(KeyCode.M);
    eventually(
        () ->
            assertThat(rows("queue").get(9).localToScene(0, 24).getY())
                .isLessThanOrEqualTo(
                    byId("queue").localToScene(byId("queue").getLayoutBounds()).getMaxY()));
  }

  @Test
  void theMenuBarIsSmallAndThePaletteFindsTheRestWithItsKey() throws Exception {
    launchAndSettle(pack.root());
    List<Menu> menus =
        onFx(() -> ((MenuBar) find(visible().filter(MenuBar.class::isInstance))).getMenus());
    assertThat(menus)
        .extracting(Menu::getText)
        .containsExactly("_File", "_Edit", "_View", "_Library", "_Help");
    // It has one recent folder now, and may have six.
    assertThat(onFx(() -> menus.stream().mapToLong(RoomTest::items).sum()) + 5)
        .isLessThanOrEqualTo(60);

    shortcut(KeyCode.K);
    click(() -> byId("palette-search"));
    write("bound box");
    eventually(
        () ->
            assertThat(texts(visible(byId("palette"))))
                .containsExactly("Bounding box", "Guides", "B"));
    push(KeyCode.ENTER);
    eventually(
        () -> assertThat(window.preview.stage.overlays).contains(ViewSettings.Overlay.BOUNDS));
  }

  private static long items(Menu menu) {
    return menu.getItems().stream()
        .mapToLong(
            item ->
                item instanceof SeparatorMenuItem
                    ? 0
                    : item instanceof Menu inner ? 1 + items(inner) : 1)
        .sum();
  }

  @Test
  void noTwoActionsShareAKey() throws Exception {
    launchAndSettle(pack.root());
    assertThat(
            onFx(
                () ->
                    window.actions().stream()
                        .flatMap(Action::leaves)
                        .flatMap(action -> action.key().stream())
                        .toList()))
        .hasSizeGreaterThan(80)
        .doesNotHaveDuplicates();
  }

  @Test
  void oneKeyFillsTheWindowArrowsStepAndEscapeReturns() throws Exception {
    launchAndSettle(pack.root());

    push(KeyCode.F11);
    eventually(
        () ->
            assertThat(((Region) byId("preview")).getWidth())
                .isEqualTo(window.stage.getScene().getWidth()));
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
  void aGroupAskedForStraightAfterTypingIsOfThatSearch() throws Exception {
    launchAndSettle(pack.root());

    interact(
        () -> {
          window.browser.searchProperty().set("b.obj");
          window.actions().stream()
              .flatMap(Action::leaves)
              .filter(action -> action.text().equals("Load as a group…"))
              .findFirst()
              .orElseThrow()
              .run();
        });
    answer("group-name", "kit");

    eventually(() -> assertThat(workspace().held().group("kit").orElseThrow().size()).isEqualTo(1));
  }

  @Test
  void problemsStandUnderTheirCausesAreSearchedAndAKindOfNoteIsDismissedForGood() throws Exception {
    pack.broken("bad.gltf");
    IntStream.range(0, 9).forEach(i -> pack.cube("m" + i + ".obj", "map_Kd C:/studio/wood.png"));
    launchAndSettle(pack.root());
    goTo("Problems");
    String cause = "Names another place for a file that lies beside it";
    eventually(
        () ->
            assertThat(problems())
                .contains("Cannot be loaded", "art/bad.gltf", cause, "9")
                .doesNotContain("art/m3.obj"));
    search("M3");
    eventually(() -> assertThat(problems()).contains("art/m3.obj").doesNotContain("art/bad.gltf"));
    click("Dismiss");
    search("");
    eventually(() -> assertThat(problems()).contains("art/bad.gltf").doesNotContain(cause));
    quit();

    launchAndSettle(pack.root());
    goTo("Problems");
    eventually(() -> assertThat(texts(visible())).contains("Show 9 dismissed notes"));
    click("Show 9 dismissed notes");
    eventually(() -> assertThat(problems()).contains(cause));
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
