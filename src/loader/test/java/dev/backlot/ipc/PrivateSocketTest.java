package dev.backlot.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateSocketTest {
  @Test
  void aFolderThatOthersCanEnterIsRefused(@TempDir Path temporary) throws IOException {
    Path folder = PrivateSocket.folderIn(temporary);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThatThrownBy(() -> PrivateSocket.folderIn(temporary))
        .hasMessageContaining("only you can enter");
  }

  @Test
  void aGameIsListedAndAnswersUntilItClosesItsLoader() throws IOException {
    long pid = ProcessHandle.current().pid();
    try (Assets assets = Assets.builder().workers(0).build();
        Handle<String> made =
            assets.adopt(
                assets.<String>register("text", context -> () -> ""), "made", "the level")) {
      assets.publish("Moon");
      assertThat(RunningGame.all()).contains(new RunningGame(pid, "Moon"));
      try (GameConnection connection = new GameConnection(new RunningGame(pid, "Moon"))) {
        connection.poll(0);
        assets.pump(Duration.ofSeconds(1));
        assertThat(connection.poll(0).changed())
            .singleElement()
            .satisfies(
                row -> assertThat(row.holders().get(0).name()).isEqualTo(made.holder().name()));
      }
    }
    assertThat(RunningGame.withId(pid)).isEmpty();
  }
}
