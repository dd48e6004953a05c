package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.UnityProject;
import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unity packages, what is unused in a project, and the ways out of one. */
class UnityPacksTest extends EngineFixture {
  private static final String CRATE = "pack.unitypackage/Assets/Kit/Prefabs/Crate.prefab";

  private final UnityProject unity = new UnityProject(pack);

  UnityPacksTest(@TempDir Path folder) {
    super(folder);
  }

  private Path crateInAPackage() throws IOException {
    unity.crate("draft/Assets/Kit");
    return unity.packageOf("pack.unitypackage", "draft");
  }

  @Test
  void aPackageIsAFolderAndOutlastsTheLossOfItsCache() throws IOException {
    crateInAPackage();

    assertThat(backlot.run("find", "", "~/pack.unitypackage").lines())
        .hasSize(4)
        .contains("~/" + CRATE);
    assertThat(backlot.run("find", "is:unused", "~", "--zips").lines())
        .containsExactly("~/pack.unitypackage/Assets/Kit/Textures/spare.png");
    backlot.run("cache", "clear");
    assertThat(inspect(CRATE).get("textures").toString()).contains("Textures/wood.png");
  }

  @Test
  void aPackageThatIsCutOrLeadsOutOfItselfSaysSo() throws IOException {
    byte[] whole = Files.readAllBytes(crateInAPackage());
    Files.write(pack.path("cut.unitypackage"), Arrays.copyOf(whole, whole.length / 2));
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(
            new GZIPOutputStream(Files.newOutputStream(pack.path("sly.unitypackage"))))) {
      UnityProject.add(tar, "./a/asset", whole);
      UnityProject.add(tar, "./a/pathname", "../../escape.png".getBytes(StandardCharsets.UTF_8));
    }

    assertThat(inspect("cut.unitypackage").get("error").getAsString()).contains("cut short");
    assertThat(inspect("sly.unitypackage").get("error").getAsString())
        .contains("left out", "escape.png");
  }

  @Test
  void aPrefabLeavesItsPackageAsAGlbOrWithAllThatUnityNeeds() throws IOException {
    crateInAPackage();
    pack.text("game/ProjectSettings/ProjectVersion.txt", "");
    pack.text("game/Assets/License.txt", "The game's own.");

    backlot.run("export", "~/" + CRATE, "--out", "~/glb");
    backlot.run("render", "~/glb", "--out", "~/pictures", "--size", "32");
    assertThat(
            Pack.hue(
                ImageIO.read(pack.path("pictures/Crate.prefab.glb.png").toFile()).getRGB(16, 16)))
        .isEqualTo("red");

    assertThat(backlot.run("copy", "~/" + CRATE, "--out", "~/game/Assets").status()).isZero();
    try (Stream<Path> files = Files.walk(pack.path("game/Assets"))) {
      assertThat(
              files
                  .filter(Files::isRegularFile)
                  .map(file -> Disk.relative(pack.path("game/Assets"), file)))
          .containsExactlyInAnyOrder(
              "Crate.prefab",
              "Crate.prefab.meta",
              "Materials/wood.mat",
              "Materials/wood.mat.meta",
              "Textures/wood.png",
              "Textures/wood.png.meta",
              "License.txt",
              "Kit License.txt");
    }
    assertThat(inspect("game/Assets/Crate.prefab").get("warnings").getAsJsonArray()).isEmpty();
    assertThat(backlot.run("compile", "~/" + CRATE, "--out", "~/data").out())
        .contains("2 compiled");
  }

  @Test
  void whatUnityCanLoadByNameOrABinaryFileMayUseIsNeverUnused() throws IOException {
    pack.text("game/ProjectSettings/ProjectVersion.txt", "");
    unity.crate("game/Assets");
    Stream.of(
            "Resources/icon", "StreamingAssets/logo", "bundled", "grass", "sprite", "Atlas/member")
        .forEach(name -> unity.texture("game/Assets/" + name + ".png", 1));
    pack.png("game/Library/cached.png", 2, 1);
    unity.meta("game/Assets/bundled.png", "TextureImporter:\n  assetBundleName: level1\n");
    unity.meta("game/Assets/Atlas", "");
    unity.asset(
        "game/Assets/ui.spriteatlas",
        "--- !u!1 &1\nA:\n  packables: ["
            + UnityProject.reference(1, "Atlas")
            + ", "
            + UnityProject.reference(1, "sprite.png")
            + "]\n");
    String swapped = UnityProject.guid("grass.png").replaceAll("(.)(.)", "$2$1");
    Files.write(
        pack.path("game/Assets/terrain.asset"),
        HexFormat.of().parseHex("000000" + swapped + "0300"));

    assertThat(backlot.run("find", "is:unused", "~/game").lines())
        .containsExactly("~/game/Assets/Textures/spare.png");
  }
}
