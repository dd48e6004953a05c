package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.ToyGame;
import java.nio.file.Path;
import javafx.scene.control.ListView;
import org.junit.jupiter.api.Test;

class AttachFlowTest extends WindowFixture {
  @Test
  void theMonitorFollowsAndSteersAGameAndOutlivesIt() throws Exception {
    pack.strip("a.obj", 1);
    Path kept = pack.cube("kept.obj", "Kd 1 0 0");
    Path late = pack.strip("late.obj", 2);
    launchAndSettle(pack.root());
    showMonitor();
    assertThat(onFx(() -> texts(visible()))).doesNotContain("Detach", "Mark this moment");
    try (ToyGame game = new ToyGame()) {
      game.tell(kept);
      menu("Attach to a game…");
      eventually(
          () -> {
            ListView<?> games = (ListView<?>) byId("games");
            games
                .getSelectionModel()
                .select(games.getItems().indexOf("Toy game (process " + game.pid() + ")"));
          });
      click("Attach");
      eventually(() -> assertThat(cells(row("loaded", "kept.obj"))).contains("player"));
      assertThat(onFx(() -> texts(visible(byId("game")))))
          .contains("Toy game (process " + game.pid() + ")");
      click(() -> row("loaded", "kept.obj"));
      eventually(() -> assertThat(previewHue()).isEqualTo("red"));
      eventually(() -> assertThat(texts(visible(byId("holders")))).contains("Held by player"));

      click("Pause");
      eventually(
          () -> assertThat(texts(visible(byId("game")))).anyMatch(text -> text.endsWith("paused")));
      click("Mark this moment");
      game.tell(late);
      eventually(() -> assertThat(cells(row("queue", "late.obj"))).contains("paused"));
      click("Resume");
      eventually(() -> assertThat(cells(row("queue", "late.obj"))).contains("ready"));
      eventually(
          () ->
              assertThat(table("loaded")).singleElement().matches(row -> row.contains("kept.obj")));
      menu("Loaded after the mark");
      eventually(
          () ->
              assertThat(table("loaded")).singleElement().matches(row -> row.contains("late.obj")));

      game.tell("hang");
      eventually(() -> assertThat(texts(visible())).contains("It has stopped pumping its loader."));
    }
    eventually(
        () -> assertThat(texts(visible())).anyMatch(text -> text.startsWith("It has ended.")));
    click("Detach");
    eventually(() -> assertThat(visible()).noneMatch(node -> "game".equals(node.getId())));
  }
}
