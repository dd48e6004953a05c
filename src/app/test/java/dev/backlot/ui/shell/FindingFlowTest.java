package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class FindingFlowTest extends WindowFixture {
  @Test
  void aGuessSaysWhyItIsThereAndIsLeftOutOfSelectAll() throws Exception {
    pack.strip("couch.obj", 1);
    pack.strip("sofa.obj", 2);
    pack.strip("rock.obj", 3);
    launchAndSettle(pack.root());

    search("sofa");
    eventually(() -> assertThat(listed()).containsExactly("sofa.obj", "couch.obj"));
    eventually(() -> assertThat(texts(visible(tile("couch.obj")))).contains("same as “sofa”"));

    click(() -> tile("sofa.obj"));
    shortcut(KeyCode.A);
    settle();
    assertThat(onFx(this::selected)).containsExactly("sofa.obj");
  }

  @Test
  void whatFindSimilarListsIsTaggedAtOnce() throws Exception {
    pack.cube("a.obj", "Kd 1 0 0");
    pack.strip("b.obj", 9);
    Path twin = pack.cube("c.obj", "Kd 0.9 0 0");
    launchAndSettle(pack.root());

    menu("Find similar");
    eventually(() -> assertThat(listed()).containsExactly("c.obj", "b.obj"));

    menu("Tag all that is found…");
    answer("name", "boxes");
    eventually(
        () -> assertThat(workspace().marks().marks().of(twin).tags()).containsExactly("boxes"));
  }
}
