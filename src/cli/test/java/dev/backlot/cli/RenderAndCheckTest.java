package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backlot.Pack;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenderAndCheckTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path temp;
  private Pack pack;

  @BeforeEach
  void writeAPack() {
    pack = new Pack(temp.resolve("art"));
    pack.cube("props/crate.obj", "map_Kd ../paint.png");
    pack.png("paint.png", 8, Pack.GREEN);
  }

  @Test
  void renderDrawsEachAssetOnNothingAndAFailureCostsOnlyItself() throws IOException {
    pack.broken("torn.gltf");
    assertThat(backlot("render", pack.root(), "--out", temp.resolve("out"))).isEqualTo(1);
    assertThat(err.toString()).startsWith(pack.path("torn.gltf") + ": ").hasLineCount(1);
    BufferedImage crate = ImageIO.read(temp.resolve("out/props/crate.obj.png").toFile());
    assertThat(new int[] {crate.getWidth(), crate.getHeight(), crate.getRGB(0, 0) >>> 24})
        .containsExactly(256, 256, 0);
    assertThat(Pack.hue(crate.getRGB(120, 140))).isEqualTo("green");
    assertThat(temp.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("props", "paint.png.png");
  }

  @Test
  void renderingIntoTheSameFolderAgainDrawsNoPicturesOfPictures() throws IOException {
    for (int run = 0; run < 2; run++) {
      assertThat(backlot("render", pack.root(), "--out", pack.path("shots"), "--size", "40x30"))
          .isZero();
    }
    assertThat(pack.path("shots").toFile().list())
        .containsExactlyInAnyOrder("props", "paint.png.png");
    BufferedImage paint = ImageIO.read(pack.path("shots/paint.png.png").toFile());
    assertThat(new int[] {paint.getWidth(), paint.getHeight(), paint.getRGB(20, 15)})
        .containsExactly(40, 30, 0xFF00FF00);
  }

  @Test
  void twoSourcesThatWouldShareAPictureAreAnError() throws IOException {
    Path other = pack.png("other/paint.png", 8, Pack.RED);
    assertThat(backlot("render", pack.path("paint.png"), other, "--out", temp.resolve("out")))
        .isEqualTo(1);
    assertThat(err.toString())
        .contains(other + ": ", "is already the picture of " + pack.path("paint.png"));
    assertThat(Pack.hue(ImageIO.read(temp.resolve("out/paint.png.png").toFile()).getRGB(9, 9)))
        .isEqualTo("green");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "12x", "big", "9000", "-4"})
  void aSizeThatIsNoneIsWrongUsage(String size) {
    assertThat(backlot("render", pack.root(), "--out", temp.resolve("out"), "--size=" + size))
        .isEqualTo(2);
    assertThat(temp.resolve("out")).doesNotExist();
  }

  @Test
  void checkPassesWithNotesAndFailsWithErrors() throws IOException {
    Files.copy(pack.path("paint.png"), pack.path("spare.png"));
    assertThat(backlot("check", pack.root())).isZero();
    assertThat(out.toString().lines())
        .containsExactly(
            pack.path("spare.png") + ": note: Nothing here uses it.",
            pack.path("spare.png")
                + ": note: Has the same bytes as "
                + pack.path("paint.png")
                + ".");

    out.getBuffer().setLength(0);
    pack.cube("grey.obj", "map_Kd lost.png");
    pack.broken("torn.gltf");
    assertThat(backlot("check", "--json", pack.root(), temp.resolve("nowhere.obj"))).isEqualTo(1);
    assertThat(
            out.toString()
                .lines()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .map(RenderAndCheckTest::brief))
        .containsExactly(
            "error failed torn.gltf",
            "error failed nowhere.obj",
            "error missing grey.obj",
            "note unsure " + temp.getFileName(),
            "note duplicate spare.png");
  }

  private static String brief(JsonObject line) {
    return line.get("severity").getAsString()
        + " "
        + line.get("problem").getAsString()
        + " "
        + Path.of(line.get("path").getAsString()).getFileName();
  }

  private int backlot(Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    return Cli.run(words, (path, screenshot, game) -> -1, new Terminal(out, err, false));
  }

  @Test
  void aLibraryThatIsNotUtf8SaysSoAndItsTextureIsNotCalledUnused() throws IOException {
    pack.png("props/façade.png", 8, Pack.RED);
    Files.writeString(
        pack.path("props/crate.mtl"),
        "newmtl paint\nmap_Kd façade.png\n",
        StandardCharsets.ISO_8859_1);
    backlot("check", pack.path("props"));
    assertThat(out.toString()).contains("not in UTF-8").doesNotContain("Nothing here uses it");
  }
}
