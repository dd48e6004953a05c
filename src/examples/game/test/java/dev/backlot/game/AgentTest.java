package dev.backlot.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.backlot.Pack;
import dev.backlot.ipc.GameConnection;
import dev.backlot.ipc.RunningGame;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(90)
class AgentTest {
  private static Process start(String version, String main) throws IOException {
    Path module = Path.of("target/modules/backlot-game");
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-javaagent:target/backlot/agent/backlot-agent.jar",
            "-cp",
            module.resolve("test-classes")
                + File.pathSeparator
                + (version.contains(".jar") || version.contains(File.separator)
                    ? version
                    : module.resolve("libgdx/gdx-" + version + ".jar")),
            main)
        .redirectErrorStream(true)
        .start();
  }

  private static List<String> rows(GameConnection game) throws IOException {
    return game.poll(0).changed().stream()
        .map(
            row ->
                row.name()
                    + " "
                    + row.type()
                    + " "
                    + row.state()
                    + " "
                    + row.holders().stream()
                        .map(holder -> holder.name().replaceFirst(":\\d+", ":N"))
                        .toList())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.12.1", "1.13.1", "1.14.0"})
  void theStockManagersOfAnUnchangedGameShowWithTheirHolders(String version) throws Exception {
    Process game = start(version, StockGame.class.getName());
    try {
      assertThat(game.inputReader(UTF_8).readLine()).isEqualTo("loaded");
      RunningGame listed = RunningGame.withId(game.pid()).orElseThrow();
      assertThat(listed.title()).isEqualTo("StockGame");
      try (GameConnection monitor = new GameConnection(listed)) {
        await()
            .untilAsserted(
                () ->
                    assertThat(rows(monitor))
                        .containsExactlyInAnyOrder(
                            "house+wall String READY [StockGame.java:N]",
                            "wall String READY [house+wall, StockGame.java:N]",
                            "menu String READY [StockGame.java:N]"));
        assertThat(monitor.poll(0).readOnly()).isTrue();

        game.getOutputStream().write('u');
        game.getOutputStream().flush();
        await()
            .untilAsserted(
                () ->
                    assertThat(rows(monitor))
                        .containsExactlyInAnyOrder(
                            "wall String READY [StockGame.java:N]",
                            "menu String READY [StockGame.java:N]"));
      }
    } finally {
      game.destroy();
    }
  }

  @Test
  void withALibGdxThatItDoesNotKnowItSaysSoOnceAndTheGameRuns(@TempDir Path folder)
      throws Exception {
    Path source =
        new Pack(folder)
            .text(
                "AssetManager.java",
                """
        package com.badlogic.gdx.assets;
        public class AssetManager {
          public static void main(String[] arguments) { new AssetManager(); new AssetManager(); System.out.println("ran"); }
        }""");
    assertThat(
            javax.tools.ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-d", folder.toString(), source.toString()))
        .isZero();

    Process game = start(folder.toString(), "com.badlogic.gdx.assets.AssetManager");
    assertThat(game.inputReader(UTF_8).lines().toList())
        .satisfiesExactly(
            said -> assertThat(said).contains("stands aside"),
            said -> assertThat(said).isEqualTo("ran"));
  }
}
