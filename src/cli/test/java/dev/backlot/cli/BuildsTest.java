package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.backlot.Pack;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildsTest {
  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void makePack(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
    pack.strip("art/a.obj", 1);
    pack.strip("art/b.obj", 2);
  }

  @Test
  void pruningDeletesOnlyWhatAnEarlierRunMade() throws IOException {
    backlot.run("compile", "~/art", "--out", "~/out");
    Path foreign = pack.text("out/mine.blmodel", "not from a build");
    Files.delete(pack.path("art/b.obj"));
    backlot.run("compile", "~/art", "--out", "~/out");
    assertThat(pack.path("out/b.obj.blmodel")).exists();

    assertThat(backlot.run("compile", "~/art", "--out", "~/out", "--prune").err())
        .contains("Deleted ~/out/b.obj.blmodel");
    assertThat(pack.path("out/b.obj.blmodel")).doesNotExist();
    assertThat(List.of(foreign, pack.path("out/a.obj.blmodel"))).allMatch(Files::exists);
  }

  @Test
  void nothingIsPrunedWhileASourceFolderIsAway() {
    backlot.run("compile", "~/art", "--out", "~/out");

    assertThat(backlot.run("compile", "~/atr", "--out", "~/out", "--prune").status()).isOne();
    assertThat(pack.path("out/a.obj.blmodel")).exists();
  }

  @Test
  void aShardsFolderKeepsNoStaleOutputWhenAnEditDealsASourceElsewhere() {
    for (int triangles : List.of(1, 50)) {
      pack.strip("art/a.obj", triangles);
      backlot.run("compile", "~/art", "--out", "~/one", "--shard", "1/2");
      backlot.run("compile", "~/art", "--out", "~/two", "--shard", "2/2");
    }

    awaitTriangles("one/a.obj.blmodel", 50);
    awaitTriangles("two/a.obj.blmodel", 50);
  }

  @Test
  void aModelThatFailsKeepsItsNormalMapLinear() throws IOException {
    pack.cube("art/c.obj", "norm bumps.png");
    pack.png("art/bumps.png", 4, Pack.BLUE);
    backlot.run("compile", "~/art", "--out", "~/out");
    pack.text("art/c.obj", "f 1 2 3\n");

    assertThat(backlot.run("compile", "~/art", "--out", "~/out").status()).isOne();
    assertThat(TextureFile.read(pack.path("out/bumps.png.linear.normal-map.bltex")).srgb())
        .isFalse();
  }

  @Test
  void aGuessFailsAStrictBuildEvenIfItsOutputIsUpToDate() {
    pack.cube("art/c.obj", "map_Kd C:\\old\\wood.png");
    pack.png("art/wood.png", 4, Pack.RED);
    assertThat(backlot.run("compile", "~/art", "--out", "~/out").status()).isZero();
    Commands.Run strict = backlot.run("compile", "~/art", "--out", "~/out", "--strict");
    assertThat(strict.status()).isOne();
    assertThat(strict.err()).contains("c.obj: error", "wood.png");
  }

  @Test
  void watchingCompilesWhatChangesAndWhatIsNew() throws InterruptedException {
    Thread watching =
        new Thread(() -> backlot.run("compile", "~/art", "--out", "~/out", "--watch"));
    watching.start();
    try {
      awaitTriangles("out/b.obj.blmodel", 2);
      pack.strip("art/b.obj", 5);
      awaitTriangles("out/b.obj.blmodel", 5);
      pack.strip("art/new/c.obj", 3);
      awaitTriangles("out/new/c.obj.blmodel", 3);
    } finally {
      watching.interrupt();
      watching.join();
    }
  }

  private void awaitTriangles(String output, long count) {
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> ModelFile.readSummary(pack.path(output)).facts().triangles() == count);
  }
}
