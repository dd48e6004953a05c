package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.asset.AssetState;
import dev.backlot.workspace.library.Place;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Roots, zips, places and formats, in the window. */
class LibraryFlowTest extends WindowFixture {
  private void add(Path root) {
    answer = root;
    menu(
        root.toString().endsWith(".zip")
            ? "Add a zip to the library…"
            : "Add a folder to the library…");
    eventually(() -> assertThat(window.browser.placeProperty().get().root()).contains(root));
    settle();
  }

  @Test
  void barrelsFromThreeRootsAreTaggedCollectedAndLoadedAfterARestartAndAMove() throws Exception {
    pack.strip("bought/barrel_a.obj", 1);
    pack.strip("bought/cart.obj", 1);
    pack.strip("project/barrel_b.obj", 2);
    pack.cube("in/barrel_c.obj", "map_Kd wood.png");
    pack.png("in/wood.png", 8, Pack.RED);
    launchAndSettle(null);
    List.of(pack.path("bought"), pack.path("project"), pack.zip("kit.zip", "in"))
        .forEach(this::add);

    click("All assets");
    search("barrel");
    click(() -> tile("barrel_a.obj"));
    shortcut(KeyCode.A);
    push(KeyCode.A);
    answer("name", "prop, wood");
    push(KeyCode.C);
    answer("name", "Cellar");
    eventually(() -> assertThat(texts(visible(place("Cellar")))).containsExactly("Cellar", "3"));
    quit();

    Files.move(pack.path("bought/barrel_a.obj"), pack.path("project/keg.obj"));
    launchAndSettle(null);
    eventually(() -> assertThat(selected()).containsExactly("barrel_c.obj", "barrel_b.obj"));
    search("");
    goTo("Cellar");
    eventually(
        () ->
            assertThat(listed())
                .containsExactlyInAnyOrder("keg.obj", "barrel_b.obj", "barrel_c.obj"));
    shortcut(KeyCode.A);
    loadGroup("Cellar");
    eventually(
        () ->
            assertThat(workspace().held().group("Cellar").orElseThrow().members())
                .hasSize(3)
                .allMatch(member -> member.state() == AssetState.READY));
  }

  @Test
  void aFolderThatIsOnlyOpenedIsNotAddedAndTheWindowComesBackAsItWasLeft() throws Exception {
    pack.strip("props/a.obj", 1);
    pack.strip("props/ab.obj", 5);
    pack.strip("props/c.obj", 3);
    launchAndSettle(pack.root());
    goTo("props");
    search("a");
    menu("Triangles");
    menu("Triangles");
    eventually(() -> assertThat(listed()).containsExactly("ab.obj", "a.obj"));
    click(() -> tile("ab.obj"));
    quit();

    launchAndSettle(null);
    assertThat(onFx(() -> window.browser.placeProperty().get()))
        .isEqualTo(Place.folder(pack.root(), "props"));
    assertThat(onFx(this::listed)).containsExactly("ab.obj", "a.obj");
    assertThat(onFx(this::selected)).containsExactly("ab.obj");
    assertThat(workspace().marks().marks().roots()).isEmpty();
  }

  @Test
  void aRootThatIsAwayIsGreyedKeepsItsMarksAndComesBackOrIsPointedElsewhere() throws Exception {
    pack.strip("drive/kit/cart.obj", 1);
    launchAndSettle(null);
    add(pack.path("drive/kit"));
    menu("Favourite");
    settle();

    Files.move(pack.path("drive"), pack.path("unplugged"));
    eventually(() -> assertThat(is(place("kit"), "away")).isTrue());
    Files.move(pack.path("unplugged"), pack.path("drive"));
    eventually(() -> assertThat(listed()).containsExactly("cart.obj"));
    eventually(() -> assertThat(is(place("kit"), "away")).isFalse());

    answer = pack.strip("elsewhere/cart.obj", 4).getParent();
    menu("Point at a new place…");
    eventually(
        () ->
            assertThat(workspace().marks().marks().files())
                .containsExactly(pack.path("elsewhere/cart.obj")));
    assertThat(workspace().marks().marks().roots()).containsExactly(answer);
  }

  @Test
  void aZipThatIsReplacedIsShownAnew() throws Exception {
    pack.cube("in/crate.obj", "map_Kd wood.png");
    pack.png("in/wood.png", 8, Pack.RED);
    pack.zip("kit.zip", "in");
    launchAndSettle(pack.root());
    eventually(
        () -> assertThat(List.of(thumbnailHue("crate.obj"), previewHue())).containsOnly("red"));

    pack.cube("in/crate.obj", "map_Kd wood.png");
    pack.png("in/wood.png", 8, Pack.BLUE);
    pack.zip("kit.zip", "in");

    eventually(
        () -> assertThat(List.of(thumbnailHue("crate.obj"), previewHue())).containsOnly("blue"));
  }

  @Test
  void backAndForwardRetraceALinkInTheDetails() throws Exception {
    pack.cube("models/crate.obj", "map_Kd ../textures/wood.png");
    pack.png("textures/wood.png", 8, Pack.RED);
    launchAndSettle(pack.root());
    goTo("models");
    settle();
    click(
        () ->
            find(
                visible(byId("details"))
                    .filter(
                        node ->
                            node instanceof Hyperlink link && link.getText().equals("wood.png"))));
    eventually(() -> assertThat(selected()).containsExactly("wood.png"));

    push(KeyCode.ALT, KeyCode.LEFT);
    eventually(() -> assertThat(List.of(listed(), selected())).containsOnly(List.of("crate.obj")));
    push(KeyCode.ALT, KeyCode.RIGHT);
    eventually(() -> assertThat(selected()).containsExactly("wood.png"));
  }

  @Test
  void aModelsFormatsAreOneTileAndOtherNamesakesShowTheirFolders() throws Exception {
    pack.strip("OBJ format/barrel.obj", 1);
    pack.text(
        "STL format/barrel.stl",
        "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid s\n");
    pack.strip("old/cart.obj", 1);
    pack.strip("new/cart.obj", 1);
    storeSettings("\"preferredFormat\": \"stl\"");
    launchAndSettle(pack.root());

    assertThat(onFx(this::listed)).containsExactly("cart.obj", "cart.obj", "barrel.stl");
    eventually(
        () ->
            assertThat(texts(visible(byId("grid"))))
                .contains("STL +1 · 1 tri", "barrel", "old", "new"));
    menu("One tile for a model's formats");
    eventually(() -> assertThat(listed()).contains("barrel.obj", "barrel.stl"));
  }
}
