package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.backlot.Pack;
import dev.backlot.ToyGame;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttachTest {
  @Test
  void aGameIsListedAndItsAssetsArePrinted(@TempDir Path folder) throws IOException {
    Commands backlot = new Commands(folder);
    Path sword = new Pack(folder).text("sword.txt", "sharp");
    String pid;
    try (ToyGame game = new ToyGame()) {
      pid = Long.toString(game.pid());
      game.tell(sword);
      game.tell(sword);
      assertThat(backlot.run("attach").lines()).contains(pid + " Toy game");
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(backlot.run("attach", pid, "--json").out())
                      .contains(
                          "\"path\":\"~/sword.txt\",\"type\":\"text\",\"state\":\"ready\",\"references\":2,\"holders\":[\"player\",\"player\"],\"bytes\":0"));
    }
    assertThat(backlot.run("attach").out()).doesNotContain(pid + " ");
    assertThat(backlot.run("attach", pid, "--json").status()).isOne();
  }
}
