package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * No command replaces what it reads, what lies outside its destination, or without a yes what it
 * did not write.
 */
class OverwritingTest {
  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  private void assertSpares(String name, String reason, String... command) throws IOException {
    byte[] before = Files.readAllBytes(pack.path(name));
    Commands.Run run = backlot.run(command);
    assertThat(pack.path(name)).hasBinaryContent(before);
    assertThat(run.status()).isNotZero();
    assertThat(run.err()).contains(reason);
  }

  @Test
  void renderSparesATextureThatHasAPicturesNameEvenWithAYes() throws IOException {
    pack.cube("art/house.obj", "");
    pack.cube("art/shed.obj", "map_Kd house.obj.png");
    pack.png("art/house.obj.png", 2, Pack.RED);
    assertSpares(
        "art/house.obj.png",
        "one of the sources",
        "render",
        "~/art/house.obj",
        "~/art/shed.obj",
        "--out",
        "~/art",
        "--overwrite");
    assertSpares("art/house.obj.png", "one of the sources", "render", "~/art", "--out", "~/art");
  }

  @Test
  void renderRenewsItsOwnPictureUntilSomeoneEditsIt() throws IOException {
    pack.png("art/x.png", 2, Pack.RED);
    backlot.run("render", "~/art", "--out", "~/art");
    pack.png("art/x.png", 2, Pack.BLUE);
    assertThat(backlot.run("render", "~/art", "--out", "~/art").lines())
        .containsExactly("~/art/x.png.png");
    assertThat(Pack.hue(ImageIO.read(pack.path("art/x.png.png").toFile()).getRGB(128, 128)))
        .isEqualTo("blue");

    pack.png("art/x.png.png", 2, Pack.GREEN);
    assertSpares("art/x.png.png", "--overwrite", "render", "~/art/x.png", "--out", "~/art");
    assertThat(backlot.run("render", "~/art/x.png", "--out", "~/art", "--overwrite").status())
        .isZero();
  }

  @Test
  void nothingIsWrittenThroughALinkThatLeavesTheDestination() throws IOException {
    pack.png("art/sub/x.png", 2, Pack.RED);
    pack.png("elsewhere/x.png.png", 2, Pack.BLUE);
    Files.createSymbolicLink(
        Files.createDirectory(pack.path("out")).resolve("sub"), pack.path("elsewhere"));
    assertSpares(
        "elsewhere/x.png.png", "outside", "render", "~/art", "--out", "~/out", "--overwrite");
    Files.createSymbolicLink(pack.path("out/x.png.png"), pack.path("elsewhere/x.png.png"));
    assertSpares(
        "elsewhere/x.png.png", "a link", "render", "~/art/sub", "--out", "~/out", "--overwrite");
  }

  @Test
  void diffSparesASideFileAndTheZipThatHoldsASource() throws IOException {
    pack.cube("a.obj", "Kd 1 0 0");
    pack.strip("in/b.obj", 2);
    pack.zip("pack.zip", "in");
    for (String name : List.of("a.mtl", "pack.zip")) {
      assertSpares(
          name,
          "one of the sources",
          "diff",
          "~/a.obj",
          "~/pack.zip/b.obj",
          "--out",
          "~/" + name,
          "--overwrite");
    }
  }

  @Test
  void compileReplacesItsOwnOutputsAndOthersOnlyWithAYes() throws IOException {
    pack.text("art/bark.wav", "new");
    pack.text("game/bark.wav", "made by hand");
    assertSpares(
        "game/bark.wav", "--overwrite", "compile", "~/art", "--plugin", "copy", "--out", "~/game");
    backlot.run("compile", "~/art", "--plugin", "copy", "--out", "~/game", "--overwrite");
    pack.text("art/bark.wav", "newer");
    assertThat(backlot.run("compile", "~/art", "--plugin", "copy", "--out", "~/game").status())
        .isZero();
    assertThat(pack.path("game/bark.wav")).hasContent("newer");
  }

  @Test
  void exportSparesASourceThatHasAResultsNameAndRenewsAnEarlierResult() throws IOException {
    pack.strip("art/a.obj", 2);
    Files.copy(Path.of("assets/village.glb"), pack.path("art/a.obj.glb"));
    pack.strip("art/b.obj", 2);
    assertSpares(
        "art/a.obj.glb", "one of the sources", "export", "~/art", "--out", "~/art", "--overwrite");
    pack.strip("art/b.obj", 5);
    assertThat(backlot.run("export", "~/art", "--out", "~/art", "--overwrite").lines())
        .containsExactly("~/art/a.obj.glb.glb", "~/art/b.obj.glb");
  }

  @Test
  void sourcesThatLieInTheDestinationAreNotPassedOverInSilence() {
    pack.strip("art/props/cart.obj", 2);
    assertThat(backlot.run("export", "~/art", "--out", "~/art/props").lines())
        .containsExactly("~/art/props/props/cart.obj.glb");
    assertThat(backlot.run("copy", "~/art", "--out", "~/art/props").err())
        .contains("cart.obj: It is in the destination");
    assertThat(backlot.run("compile", "~/art", "--out", "~/art/props").out())
        .contains("cart.obj.blmodel");
  }

  @Test
  void clearingTheCacheDeletesNothingBehindALink() throws IOException {
    for (String link : List.of("one/store.blcache", "two/store.blcache/drafts")) {
      Path mine = pack.text("disk/mine.txt", "mine");
      Files.createDirectories(pack.path(link).getParent());
      Files.createSymbolicLink(pack.path(link), pack.path("disk"));
      try (HostCompiler compiler =
          HostCompiler.of(
              ResourceCompiler.builder().cacheFolder(pack.path(link.substring(0, 3))))) {
        assertThat(compiler.cache().clear()).isTrue();
      }
      assertThat(mine).hasContent("mine");
    }
  }
}
