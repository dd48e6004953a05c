package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.format.pose.PartId;
import dev.backlot.ui.preview.Parts;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The ways out, and budgets, in the window. */
class TakeOutFlowTest extends WindowFixture {
  @BeforeEach
  void writeModels() {
    pack.cube("barrel.obj", "map_Kd wood.png");
    pack.cube("crate.obj", "map_Kd wood.png");
    pack.png("wood.png", 256, 0xC81040);
  }

  private void expect(String text) {
    eventually(() -> assertThat(texts(visible())).anyMatch(shown -> shown.contains(text)));
  }

  @Test
  void aCopyShowsItsPlanReplacesOnlyWhenToldAndRemembersWhere() throws Exception {
    Path theirs = new Pack(temp).text("game/wood.png", "theirs");
    answer = theirs.getParent();
    launchAndSettle(pack.root());

    menu("Copy to project…");
    click("Choose…");
    click("Show the plan");
    eventually(
        () ->
            assertThat(table("plan"))
                .containsExactly(
                    List.of("barrel.mtl", "new"),
                    List.of("barrel.obj", "new"),
                    List.of("wood.png", "another is there")));
    assertThat(answer.toFile().list()).containsExactly("wood.png");
    click(() -> find(visible().filter(CheckBox.class::isInstance)));
    click("Copy");
    expect("1 asset to " + answer);
    // Its bar is still sliding in.
    interact(
        () ->
            ((Button)
                    find(
                        visible()
                            .filter(
                                node ->
                                    node instanceof Button button
                                        && "Show".equals(button.getText()))))
                .fire());
    eventually(() -> assertThat(shownInFileManager).containsExactly(answer.resolve("barrel.obj")));
    assertThat(theirs).hasSameBinaryContentAs(pack.path("wood.png"));

    menu("Export…");
    click("Everything listed (2 models)");
    click("Export");
    expect("2 assets to " + answer);
    assertThat(answer.toFile().list()).contains("barrel.glb", "crate.glb");
  }

  @Test
  void whatLiesInAZipIsUnpackedWithItsSideFilesForTheClipboardAndForAProgram() throws Exception {
    launchAndSettle(new Pack(temp).zip("kit.zip", "art"));

    menu("Copy");
    eventually(
        () ->
            assertThat(Clipboard.getSystemClipboard().getFiles())
                .isNotNull()
                .extracting(File::getName)
                .containsExactly("barrel.obj"));
    File copy = onFx(() -> Clipboard.getSystemClipboard().getFiles().get(0));
    assertThat(copy.getParentFile().list())
        .containsExactlyInAnyOrder("barrel.obj", "barrel.mtl", "wood.png");

    answer = temp.resolve("sculptor");
    menu("Choose the program for this kind of file…");
    menu("Open in its program");
    menu("Open in the system's program");
    eventually(
        () ->
            assertThat(opened)
                .containsExactlyInAnyOrder(
                    "sculptor " + copy, "sculptor " + copy, "system " + copy));
  }

  @Test
  void aChannelTheGridAndAContactSheetAreSaved() throws Exception {
    launchAndSettle(pack.root());

    answer = temp.resolve("green.png");
    menu("Save a texture as PNG…");
    eventually(() -> ((ComboBox<?>) byId("channel")).getSelectionModel().select(1));
    click("Save…");
    expect("Saved green.png");
    assertThat(ImageIO.read(answer.toFile()).getRaster().getPixel(5, 5, (int[]) null))
        .containsExactly(0x10);

    answer = temp.resolve("grid.png");
    menu("Report…");
    click("Picture");
    click("Save…");
    expect("Saved grid.png");
    assertThat(Pack.hue(ImageIO.read(answer.toFile()).getRGB(85, 100))).isEqualTo("red");

    answer = temp.resolve("sheet.html");
    menu("Report…");
    click("Save…");
    expect("Saved sheet.html");
    assertThat(answer).content().contains("<h2>barrel<wbr>.obj</h2>", "<h2>wood<wbr>.png</h2>");
  }

  @Test
  void theSelectionIsTotalledAndABudgetBadgesWhatItFinds() throws Exception {
    launchAndSettle(pack.root());
    menu("Select all");
    eventually(
        () ->
            assertThat(String.join("|", texts(visible(byId("details")))))
                .matches(
                    "Models\\|2\\|Textures\\|1\\|Triangles\\|24\\|Memory\\|35\\d kB\\|Files.*"));

    search("crate memory>300k");
    menu("Save this search…");
    answer("name", "Heavy");
    eventually(() -> assertThat(window.browser.placeProperty().get().name()).isEqualTo("Heavy"));
    menu("Use as a budget");
    eventually(() -> assertThat(texts(visible(tile("crate.obj")))).contains("over budget"));
    menu("Problems");
    eventually(() -> assertThat(problems()).contains("Over the budget “Heavy”", "art/crate.obj"));

    menu("Copy the budgets for backlot check");
    assertThat(onFx(() -> Clipboard.getSystemClipboard().getString()))
        .isEqualTo("--fail 'crate memory>300k'");
  }

  @Test
  void aCopyTakesTheFormatThatIsChosen() throws Exception {
    pack.text(
        "barrel.stl",
        "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid s\n");
    answer = Files.createDirectory(temp.resolve("game"));
    launchAndSettle(pack.root());
    menu("Copy to project…");
    click("Choose…");
    interact(() -> ((ChoiceBox<?>) byId("format")).getSelectionModel().selectLast());
    click("Show the plan");
    click("Copy");
    expect("1 asset to " + answer);
    assertThat(answer.toFile().list()).containsExactly("barrel.stl");
  }

  @Test
  void anAssetOverItsBudgetIsTriedBesideItsSourceAndThenExportedToFit() throws Exception {
    Path source = pack.hills("fence.obj", 20);
    byte[] before = Files.readAllBytes(source);
    launchAndSettle(pack.root());
    search("tris>100");
    click("Filter");
    click("Use as a budget");
    eventually(() -> assertThat(texts(visible(tile("fence.obj")))).contains("over budget"));

    click(
        () ->
            find(
                visible(tile("fence.obj"))
                    .filter(node -> node.getStyleClass().contains("budget"))));
    eventually(
        () ->
            assertThat(((Label) byId("fit-figures")).getText())
                .containsPattern("Triangles: +800 +→ +(100|\\d\\d?)\n"));
    eventually(() -> assertThat(texts(visible())).contains("Exported"));
    click("Difference");
    eventually(() -> assertThat(texts(visible())).contains("Black where the two look the same"));
    answer = temp.resolve("game");
    click("Choose…");
    click("Export");

    eventually(() -> assertThat(temp.resolve("game/fence.glb")).exists());
    assertThat(source).hasBinaryContent(before);
  }

  @Test
  void theExportIsOfTheVariantThatIsShown() throws Exception {
    launchAndSettle(
        pack.text(
            "crate.usda",
            """
            #usda 1.0
            (metersPerUnit = 1)
            def "A" (variantSets = "size"; variants = { string size = "small" }) {
              variantSet "size" = {
                "small" { def Cube "Box" {} }
                "big" { def Cube "Box" { double size = 8 } }
              }
            }
            """));
    interact(() -> window.preview.stage.variant.set("size=big"));
    menu("Export…");
    eventually(() -> assertThat(((Label) byId("fit-figures")).getText()).contains("8 × 8 × 8 m"));

    click(() -> byId("smallest"));
    eventually(
        () ->
            assertThat(byId("plain").getBoundsInParent().getMaxY())
                .isPositive()
                .isLessThanOrEqualTo(byId("split").getBoundsInParent().getMinY()));
    click("Cancel");
  }

  @Test
  void aSplitSaysHowManyFilesItWritesAndATrialLeavesAPartIsolated() throws Exception {
    Path kit =
        pack.text(
            "kit.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no wall\nf 1 2 3\no floor\nf 1 2 4\n");
    launchAndSettle(kit);
    menu("Export…");
    click(() -> byId("split"));
    eventually(
        () ->
            assertThat(((Label) byId("fit-figures")).getText()).startsWith("The first of 2 files"));
    click("Cancel");

    Parts parts = window.preview.stage.parts;
    eventually(() -> assertThat(window.isLoaded()).isTrue());
    interact(() -> parts.selected.set(new Parts.Ref(kit, PartId.whole(1))));
    menu("Isolate the selected part");
    menu("Export…");
    eventually(() -> assertThat(texts(visible())).contains("Exported"));
    click("Cancel");
    eventually(() -> assertThat(parts.narrowed(kit)).isPresent());
  }
}
