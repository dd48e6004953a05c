package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.backlot.Pack;
import dev.backlot.workspace.stored.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.Slider;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TreeView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class BrowsingTest extends WindowFixture {
  @Test
  void aFolderOpensAsATreeAndAGridOfRenderedThumbnailsToSelectFrom() throws Exception {
    pack.cube("crate.obj", "Kd 1 0 0");
    pack.cube("props/barrel.obj", "map_Kd ../paint/blue.png");
    pack.png("paint/blue.png", 16, Pack.BLUE);
    pack.broken("props/torn.gltf");
    launch(null);
    eventually(
        () ->
            assertThat(texts(visible()))
                .contains("Drop a folder, a zip or a model here")
                .doesNotContain("Load group", "No models or textures here"));
    answer = pack.root();
    shortcut(KeyCode.O);

    eventually(
        () ->
            assertThat(
                    Stream.of("crate.obj", "barrel.obj", "blue.png")
                        .map(WindowFixture::thumbnailHue))
                .containsExactly("red", "blue", "blue"));
    eventually(() -> assertThat(is(tile("torn.gltf"), "failed")).isTrue());
    click(() -> tile("torn.gltf"));
    eventually(
        () ->
            assertThat(texts(visible(byId("details"))))
                .anyMatch(text -> text.contains("JSON") && !text.contains("Exception")));

    type(KeyCode.LEFT);
    eventually(() -> assertThat(selected()).containsExactly("barrel.obj"));
    push(KeyCode.SHIFT, KeyCode.LEFT);
    eventually(() -> assertThat(selected()).containsExactly("blue.png", "barrel.obj"));
    press(KeyCode.CONTROL);
    click(() -> tile("crate.obj"));
    release(KeyCode.CONTROL);
    eventually(() -> assertThat(selected()).containsExactly("crate.obj", "blue.png", "barrel.obj"));
    eventually(() -> assertThat(window.preview.onScreen.getValue().items()).hasSize(2));

    click(
        () ->
            find(
                visible(byId("folders"))
                    .filter(
                        node -> node instanceof Labeled label && "props".equals(label.getText()))));
    eventually(() -> assertThat(listed()).containsExactly("barrel.obj", "torn.gltf"));
    assertThat(pack.root().toFile().list())
        .containsExactlyInAnyOrder("crate.obj", "crate.mtl", "props", "paint");
  }

  @Test
  void onlyTilesInViewLoadAndThoseThatScrollAwayGiveUpTheirPlace() throws Exception {
    for (int i = 0; i < 200; i++) {
      pack.strip("m" + i + ".obj", 1);
      gate.hold("m" + i + ".obj (thumbnail)");
    }
    launch(pack.root());
    eventually(() -> assertThat(gate.steps).contains("read m1.obj (thumbnail) off FX"));
    click(() -> tile("m0.obj"));
    type(KeyCode.END);
    eventually(
        () ->
            assertThat(gate.steps)
                .anyMatch(step -> step.matches("read m1[789]\\d.obj \\(thumbnail.*")));
    assertThat(gate.steps).noneMatch(step -> step.contains("m100.obj"));
    eventually(
        () ->
            assertThat(workspace().statuses().all())
                .noneMatch(status -> status.id().name().equals("m1.obj")));
  }

  @Test
  void searchNarrowsAsYouTypeAndSaysWhileItsResultIsPartial() throws Exception {
    pack.strip("crate_big.obj", 60);
    pack.strip("crate_small.obj", 5);
    pack.strip("well.obj", 70);
    storeSettings("\"tableView\": true");
    gate.hold("crate_big.obj");
    launch(null);
    menu("Pause the queue");
    interact(() -> window.open(pack.root()));
    eventually(() -> assertThat(listed()).hasSize(3));
    shortcut(KeyCode.F);
    write("crate");
    eventually(() -> assertThat(listed()).containsExactly("crate_big.obj", "crate_small.obj"));
    write(" tris>50");
    eventually(() -> assertThat(((Labeled) byId("summary")).getText()).contains("partial"));
    gate.release("crate_big.obj");
    click("Paused");
    eventually(() -> assertThat(((Labeled) byId("summary")).getText()).isEqualTo("1 of 3 assets"));
    assertThat(onFx(this::listed)).containsExactly("crate_big.obj");
  }

  @Test
  void onlyAPlainClickBesideTheTilesClearsTheSelection() throws Exception {
    pack.strip("a.obj", 1);
    launchAndSettle(pack.root());
    press(KeyCode.CONTROL);
    click(() -> byId("grid"));
    release(KeyCode.CONTROL);
    assertThat(onFx(this::selected)).containsExactly("a.obj");
    click(() -> byId("grid"));
    eventually(() -> assertThat(selected()).isEmpty());
  }

  @Test
  void theTableSortsAndExportsWithNamesKeptAsText() throws Exception {
    pack.strip("=1+2.obj", 20);
    pack.strip("b, \"c\".obj", 300);
    pack.strip("d.obj", 4);
    launchAndSettle(pack.root());
    click("Table");
    click(
        () ->
            find(
                visible(byId("table"))
                    .filter(
                        node ->
                            node instanceof Labeled label && "Triangles".equals(label.getText()))));
    eventually(
        () ->
            assertThat(table("table").stream().map(row -> row.get(0) + " " + row.get(2)))
                .containsExactly("d.obj 4", "=1+2.obj 20", "b, \"c\".obj 300"));

    menu("Triangles");
    eventually(() -> assertThat(listed()).endsWith("d.obj"));
    menu("File");
    eventually(() -> assertThat(listed()).startsWith("d.obj"));

    Path csv = temp.resolve("out.csv");
    answer = csv;
    menu("Report…");
    click("CSV");
    click("Save…");
    eventually(() -> assertThat(csv).exists());
    assertThat(Files.readAllLines(csv))
        .map(line -> line.replaceAll(",model,\\d+,(\\d+).*", " $1"))
        .endsWith("d.obj 4", "'=1+2.obj 20", "\"b, \"\"c\"\".obj\" 300");
    Path json = temp.resolve("out.json");
    answer = json;
    menu("Report as JSON…");
    click("Save…");
    eventually(() -> assertThat(json).exists());
    assertThat(
            JsonParser.parseString(Files.readString(json))
                .getAsJsonArray()
                .get(1)
                .getAsJsonObject()
                .get("path")
                .getAsString())
        .isEqualTo("=1+2.obj");

    click(() -> row("table", "d.obj"));
    menu("Copy path");
    assertThat(onFx(() -> Clipboard.getSystemClipboard().getString()))
        .isEqualTo(pack.path("d.obj").toString());
    menu("Show in file manager");
    eventually(() -> assertThat(shownInFileManager).containsExactly(pack.path("d.obj")));
  }

  @Test
  void usesUsedByAndProblemsLeadToTheAssetsThatTheyName() throws Exception {
    pack.cube("a.obj", "map_Kd wood.png");
    pack.cube("b.obj", "map_Kd wood.png");
    pack.png("wood.png", 4, Pack.RED);
    pack.png("spare.png", 8, Pack.BLUE);
    launchAndSettle(pack.path("a.obj"));
    click(() -> link("details", "wood.png"));
    eventually(() -> assertThat(selected()).containsExactly("wood.png"));
    eventually(() -> assertThat(previewHue()).isEqualTo("red"));
    click(() -> link("details", "b.obj"));
    eventually(() -> assertThat(selected()).containsExactly("b.obj"));

    goTo("Problems");
    eventually(
        () ->
            assertThat(problems())
                .containsExactlyInAnyOrder(
                    "Unused textures", "1", "Dismiss", "art/spare.png", "Nothing here uses it."));
    click("art/spare.png");
    eventually(() -> assertThat(selected()).containsExactly("spare.png"));
  }

  @Test
  void aLinkKeepsItsClickWhileTheDetailsChange() throws Exception {
    pack.cube("a.obj", "map_Kd wood.png");
    launchAndSettle(pack.png("wood.png", 4, Pack.RED));
    eventually(() -> link("details", "a.obj"));
    settle();
    moveTo(onFx(() -> link("details", "a.obj"))).press(MouseButton.PRIMARY);

    menu("Favourite");
    eventually(() -> assertThat(byId("marks").lookup(".star").getPseudoClassStates()).isNotEmpty());
    release(MouseButton.PRIMARY);

    eventually(() -> assertThat(selected()).containsExactly("a.obj"));
  }

  @Test
  void layoutThemeRecentFoldersKeptGroupsAndThumbnailsOutliveTheWindow() throws Exception {
    pack.cube("a.obj", "Kd 0 1 0");
    pack.strip("b.obj", 2);
    launchAndSettle(pack.root());
    loadGroup("level 1");
    menu("Keep the group as a collection");
    menu("Light theme");
    menu("Larger tiles");
    settle();
    int tileSize = onFx(() -> window.tiles.tileSizeProperty().get());
    quit();
    gate.steps.clear();

    launch(null);
    menu(pack.root().toString());
    eventually(() -> assertThat(thumbnailHue("a.obj")).isEqualTo("green"));
    settle();
    assertThat(gate.steps).noneMatch(step -> step.contains("thumbnail"));
    assertThat(onFx(() -> window.tiles.tileSizeProperty().get()))
        .isEqualTo(tileSize)
        .isNotEqualTo(Setting.TILE_SIZE.fallback());
    assertThat(onFx(() -> window.preview.dark.get())).isFalse();
    goTo("level 1");
    settle();
    loadGroup("again");
    eventually(() -> assertThat(workspace().statuses().isLoaded(pack.path("b.obj"))).isTrue());
  }

  @Test
  void aDamagedSettingsFileIsReportedInTheWindow() throws Exception {
    storeSettings("\"workers\": ");
    launch(null);
    eventually(
        () ->
            assertThat(texts(visible()))
                .anyMatch(
                    text -> text.endsWith("is damaged. It is kept as settings.json.damaged.")));
    click("Dismiss");
    eventually(() -> assertThat(texts(visible())).doesNotContain("Dismiss"));
  }

  @Test
  void everyControlHasANameAndTabReachesIt() throws Exception {
    pack.cube("a.obj", "map_Kd lost.png");
    launchAndSettle(pack.root());
    for (String view : List.of("Search", "Problems", "Queue")) {
      menu(view);
      settle();
      List<Node> controls = onFx(() -> visible().filter(BrowsingTest::takesInput).toList());
      assertThat(controls).hasSizeGreaterThan(10);
      assertThat(
              onFx(
                  () ->
                      controls.stream()
                          .filter(control -> nameOf(control).isBlank())
                          .map(Node::toString)
                          .toList()))
          .isEmpty();
      Set<Node> reached = new HashSet<>();
      while (reached.add(onFx(() -> window.stage.getScene().getFocusOwner()))) {
        type(KeyCode.TAB);
      }
      assertThat(controls).isSubsetOf(reached);
    }
  }

  @Test
  void aFolderThatCannotBeWrittenGetsOneBanner() throws Exception {
    new Pack(temp).text("config", "a file is in the way");
    pack.strip("a.obj", 1);
    launchAndSettle(pack.root());

    menu("Light theme");
    menu("Table in place of grid");
    settle();

    eventually(
        () ->
            assertThat(texts(visible()))
                .filteredOn(text -> text.contains("cannot be written"))
                .hasSize(1));
  }

  private static boolean takesInput(Node node) {
    boolean control =
        Stream.of(
                ButtonBase.class,
                TextInputControl.class,
                Slider.class,
                TableView.class,
                ListView.class,
                TreeView.class,
                TabPane.class)
            .anyMatch(type -> type.isInstance(node));
    return control && !node.isDisabled() && !node.getStyleClass().contains("menu");
  }

  private static String nameOf(Node control) {
    return control.getAccessibleText() != null
        ? control.getAccessibleText()
        : control instanceof Labeled label ? label.getText() : "";
  }

  private static Node link(String list, String text) {
    return find(
        visible(byId(list))
            .filter(node -> node instanceof ButtonBase link && link.getText().equals(text)));
  }

  @Test
  void aPathFromALaterStartIsShownAndANewWindowOpensOnTheSameFolder() throws Exception {
    pack.cube("first/a.obj", "Kd 1 0 0");
    Path later = pack.cube("second/b.obj", "Kd 0 1 0");
    launchAndSettle(pack.path("first/a.obj"));
    eventually(() -> assertThat(previewHue()).isEqualTo("red"));
    Bounds before = onFx(() -> byId("preview").localToScene(byId("preview").getLayoutBounds()));

    OpenRequest request = OpenRequest.of(later);
    interact(() -> window.raise(request));
    eventually(() -> assertThat(previewHue()).isEqualTo("green"));
    assertThat(onFx(() -> byId("preview").localToScene(byId("preview").getLayoutBounds())))
        .isEqualTo(before);

    menu("New window");
    eventually(() -> assertThat(opened).containsExactly("new window on second"));
  }
}
