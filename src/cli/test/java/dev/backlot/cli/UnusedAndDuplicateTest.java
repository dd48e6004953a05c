package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is offered for deletion is safe to delete. */
class UnusedAndDuplicateTest {
  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  @Test
  void aTextureIsUsedThroughALinkOrFromAZip() throws IOException {
    Files.createSymbolicLink(
        pack.cube("art/tree.obj", "map_Kd bark.png").resolveSibling("bark.png"),
        pack.png("art/store/oak.png", 2, Pack.RED));
    pack.cube("in/m.obj", "map_Kd ../wood.png");
    pack.zip("art/pack.zip", "in");
    pack.png("art/wood.png", 2, Pack.BLUE);
    pack.png("art/spare.png", 2, Pack.GREEN);
    assertThat(backlot.run("find", "is:unused", "~/art").lines())
        .containsExactly("~/art/spare.png");
  }

  @ParameterizedTest
  @CsvSource({
    "textures, models/tree.obj, ../textures",
    "skins, .git/../levels/one/tree.obj, ../../skins"
  })
  void aTextureIsUsedFromAroundTheGivenFolder(String given, String model, String way) {
    pack.cube("pack/" + Path.of(model).normalize(), "map_Kd " + way + "/bark.png");
    pack.text("pack/" + Path.of(model).getName(0) + "/HEAD", "");
    pack.png("pack/" + given + "/bark.png", 2, Pack.RED);
    pack.png("pack/" + given + "/spare.png", 2, Pack.BLUE);
    assertThat(backlot.run("find", "is:unused", "~/pack/" + given).lines())
        .containsExactly("~/pack/" + given + "/spare.png");
  }

  @ParameterizedTest
  @CsvSource({
    "tree.gltf, {, tree.gltf cannot be read",
    "more.rar, x, more.rar cannot be read",
    "tree.obj, 'mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n', gone.mtl",
    "Game.uproject, {}, Game.uproject is in a form",
    "level.res, RSCC, level.res is in a form"
  })
  void nothingIsUnusedBesideAFileThatCouldNotBeRead(String name, String contents, String reason) {
    pack.text("art/" + name, contents);
    pack.png("art/bark.png", 2, Pack.RED);
    Commands.Run run = backlot.run("find", "is:unused", "~/art");
    assertThat(run.out()).isEmpty();
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .contains("No texture here is called unused", reason);
  }

  @Test
  void neitherALinkNorAModelWithOtherTexturesIsADuplicate() throws IOException {
    Files.createSymbolicLink(pack.path("bark.png"), pack.png("store/bark.png", 2, 1));
    for (int colour : List.of(2, 3)) {
      pack.cube(colour + "/car.obj", "map_Kd paint.png");
      pack.png(colour + "/paint.png", 2, colour);
      pack.png(colour + "/twin.png", 2, Pack.RED);
    }
    assertThat(backlot.run("find", "is:duplicate", "~").lines())
        .containsExactly("~/2/twin.png", "~/3/twin.png");
  }

  @Test
  void everyUdimTileIsUsedAndCopied() {
    pack.cube("art/a.obj", "map_Kd skin.<UDIM>.png");
    pack.png("art/skin.1001.png", 2, 1);
    pack.png("art/skin.1002.png", 2, 2);
    assertThat(backlot.run("find", "is:unused", "~/art").out()).isEmpty();
    backlot.run("copy", "~/art/a.obj", "--out", "~/out");
    assertThat(pack.path("out").toFile().list())
        .containsExactlyInAnyOrder("a.obj", "a.mtl", "skin.1001.png", "skin.1002.png");
    assertThat(pack.path("out/a.mtl")).content().contains("skin.<UDIM>.png");
  }
}
