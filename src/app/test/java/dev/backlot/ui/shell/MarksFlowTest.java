package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.backlot.Pack;
import dev.backlot.marks.FileMarks;
import dev.backlot.marks.Mark;
import dev.backlot.marks.MarkStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.control.ListCell;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Marks and searches, in the window. */
class MarksFlowTest extends WindowFixture {
  private Path barrel;
  private Path cart;

  @BeforeEach
  void writeModels() {
    barrel = pack.strip("barrel.obj", 1);
    cart = pack.strip("cart.obj", 2);
  }

  private FileMarks marks(Path file) {
    return workspace().marks().marks().of(file);
  }

  private MarkStore anotherWindow() {
    return new MarkStore(temp.resolve("config"), notice -> {});
  }

  @Test
  void oneKeyMarksTheSelectionAndUndoAndRedoStepThroughTheEdits() throws Exception {
    launchAndSettle(pack.root());
    click(() -> tile("cart.obj"));
    shortcut(KeyCode.A);
    push(KeyCode.S);
    push(KeyCode.N);
    answer("note", "Needs a LOD");
    FileMarks both = new FileMarks(true, List.of(), List.of(), "Needs a LOD");
    eventually(() -> assertThat(List.of(marks(barrel), marks(cart))).containsOnly(both));
    click(() -> tile("cart.obj"));
    eventually(() -> assertThat(texts(visible(byId("details")))).contains("Needs a LOD"));

    shortcut(KeyCode.Z);
    shortcut(KeyCode.Z);
    eventually(() -> assertThat(marks(cart)).isEqualTo(FileMarks.NONE));
    settle();
    push(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.Z);
    eventually(
        () -> assertThat(marks(cart)).isEqualTo(new FileMarks(true, List.of(), List.of(), "")));
  }

  @Test
  void anotherWindowsTagShowsIsCompletedAndCanBeMergedAndDeleted() throws Exception {
    launchAndSettle(pack.root());
    anotherWindow()
        .edit(
            editor -> {
              editor.set(Mark.Kind.TAG, "weathered", List.of(cart), true);
              editor.set(Mark.Kind.TAG, "old", List.of(cart), true);
            });
    eventually(() -> place("weathered"));

    menu("Tag…");
    click(() -> byId("name"));
    write("wea");
    eventually(
        () ->
            assertThat(visible())
                .anyMatch(
                    node ->
                        node instanceof ListCell<?> cell && "weathered".equals(cell.getText())));
    push(KeyCode.TAB);
    eventually(() -> assertThat(((TextField) byId("name")).getText()).isEqualTo("weathered"));
    answer("name", onFx(() -> ((TextField) byId("name")).getText()));
    eventually(() -> assertThat(marks(barrel).tags()).containsExactly("weathered"));

    goTo("weathered");
    menu("Rename or merge…");
    answer("name", "old");
    eventually(() -> assertThat(texts(visible(place("old")))).containsExactly("old", "2"));
    eventually(() -> assertThat(window.browser.placeProperty().get().name()).isEqualTo("old"));
    menu("Delete the tag, collection or search");
    settle();
    assertThat(anotherWindow().refresh().names(Mark.Kind.TAG)).isEmpty();
  }

  @Test
  void aDragToTheSidebarMarks() throws Exception {
    launchAndSettle(pack.root());

    drag(onFx(() -> tile("cart.obj")))
        .moveBy(-30, 0)
        .moveTo(onFx(() -> place("Favourites")))
        .moveBy(3, 0)
        .drop();

    eventually(() -> assertThat(marks(cart).favourite()).isTrue());
  }

  @Test
  void theFilterMenuWritesASearchThatIsSavedWithALiveCount() throws Exception {
    launchAndSettle(pack.root());
    click("Filter");
    click("Models");
    eventually(() -> assertThat(window.browser.searchProperty().get()).isEqualTo("type:model"));
    click("Save this search…");
    answer("name", "Meshes");
    eventually(() -> assertThat(texts(visible(place("Meshes")))).containsExactly("Meshes", "2"));

    pack.strip("well.obj", 1);
    eventually(() -> assertThat(texts(visible(place("Meshes")))).containsExactly("Meshes", "3"));
    search("tga:x");
    assertThat(onFx(() -> texts(visible()))).anyMatch(text -> text.contains("Did you mean 'tag'?"));
  }

  @Test
  void marksAreExportedFromOneRootAndImportedIntoAnother() throws Exception {
    Path theirs = new Pack(temp).strip("theirs/barrel.obj", 1);
    launchAndSettle(pack.root());
    menu("Favourite");
    answer = temp.resolve("marks.json");
    menu("Export marks…");
    settle();

    interact(() -> window.open(theirs.getParent()));
    settle();
    menu("Import marks…");

    eventually(() -> assertThat(marks(theirs).favourite()).isTrue());
  }

  @Test
  void aDamagedDatabaseIsReportedAndItsBackupOffered() throws Exception {
    launchAndSettle(pack.root());
    menu("Favourite");
    quit();
    Files.writeString(temp.resolve("config/library.db"), "Overwritten by something else entirely.");

    launchAndSettle(pack.root());
    eventually(() -> assertThat(texts(visible())).anyMatch(text -> text.contains("is damaged")));
    click("Restore");

    eventually(() -> assertThat(marks(barrel).favourite()).isTrue());
  }

  @Test
  void savedGroupsOfAnEarlierReleaseAreCollections() throws Exception {
    new Pack(temp)
        .text(
            "config/groups.json",
            new Gson()
                .toJson(
                    Map.of("version", 1, "groups", Map.of("level 1", List.of(cart.toString())))));
    launchAndSettle(pack.root());
    goTo("level 1");
    eventually(() -> assertThat(listed()).containsExactly("cart.obj"));
  }
}
