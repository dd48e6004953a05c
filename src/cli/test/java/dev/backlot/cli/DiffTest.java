package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.backlot.Pack;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
  private static final String CORNERS = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 1 1 0\n";
  private static final String FAN = "f 1 2 5\nf 2 3 5\nf 3 4 5\n";

  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  private Map<String, String> changes(String before, String after) {
    Commands.Run run = backlot.run("diff", "~/" + before, "~/" + after, "--json");
    Map<String, String> found = new HashMap<>();
    for (JsonElement each : run.json().get(0).getAsJsonArray("changes")) {
      JsonObject change = each.getAsJsonObject();
      found.put(change.get("what").getAsString(), change.get("old") + " to " + change.get("new"));
    }
    assertThat(run.status()).isEqualTo(found.isEmpty() ? 0 : 1);
    return found;
  }

  @Test
  void theSameContentSavedAnotherWayIsTheSameAndOneMovedVertexIsNot() {
    pack.text("old.obj", CORNERS + FAN);
    pack.text(
        "resaved.obj",
        "# again\r\nv 1.0 1.0 0\r\nv 0 2 0\r\nv 2 2 0\r\nv 2 0 0\r\nv 0 0 0\r\nf 2 1 3\r\nf 5 4 1\r\nf 4 3 1\r\n");
    pack.text("moved.obj", CORNERS.replace("v 1 1 0", "v 1 1.001 0") + FAN);
    pack.text("more.obj", CORNERS + FAN + "f 4 1 5\n");
    assertThat(changes("old.obj", "resaved.obj")).isEmpty();
    assertThat(changes("old.obj", "moved.obj"))
        .containsKey("positions")
        .doesNotContainKey("triangles");
    assertThat(changes("old.obj", "more.obj")).containsEntry("triangles", "3 to 4");
  }

  @Test
  void oneTexelIsAChangeToATextureAndToItsModelAndAnotherFormatIsNone() throws IOException {
    BufferedImage image = ImageIO.read(pack.png("a/paint.png", 64, Pack.RED).toFile());
    ImageIO.write(image, "tiff", pack.path("a/paint.tif").toFile());
    pack.cube("a/crate.obj", "map_Kd paint.png");
    pack.cube("b/crate.obj", "map_Kd paint.png");
    image.setRGB(9, 9, 0xFFFE0000);
    ImageIO.write(image, "png", pack.path("b/paint.png").toFile());
    assertThat(changes("a/paint.png", "a/paint.tif")).isEmpty();
    assertThat(changes("a/paint.png", "b/paint.png")).containsKey("texels");
    assertThat(changes("a/crate.obj", "b/crate.obj")).containsKey("textures");

    assertThat(
            backlot.run("diff", "~/a/crate.obj", "~/b/crate.obj", "--out", "~/diff.png").status())
        .isEqualTo(1);
    BufferedImage picture = ImageIO.read(pack.path("diff.png").toFile());
    assertThat(picture.getWidth()).isEqualTo(3 * picture.getHeight());
  }

  @Test
  void aMapThatIsNotDrawnAndTheOnlyPartsNameCountButTheFilesNameDoesNot() {
    pack.png("red.png", 4, Pack.RED);
    pack.png("blue.png", 4, Pack.BLUE);
    pack.cube("a.obj", "map_Ks red.png");
    pack.cube("b.obj", "map_Ks blue.png");
    pack.text("crate.obj", "o crate\n" + CORNERS + FAN);
    pack.text("copy.obj", "o crate\n" + CORNERS + FAN);
    pack.text("collider.obj", "o UCX_crate\n" + CORNERS + FAN);

    assertThat(changes("a.obj", "b.obj")).containsKey("textures");
    assertThat(changes("crate.obj", "copy.obj")).isEmpty();
    assertThat(changes("crate.obj", "collider.obj")).containsKey("parts");
  }

  @Test
  void thePictureNeverReplacesASource() throws IOException {
    byte[] before = Files.readAllBytes(pack.png("red.png", 4, Pack.RED));
    pack.png("blue.png", 4, Pack.BLUE);

    assertThat(backlot.run("diff", "~/red.png", "~/blue.png", "--out", "~/red.png").status())
        .isEqualTo(2);
    assertThat(pack.path("red.png")).hasBinaryContent(before);
  }

  @Test
  void troubleIsStatusTwo() {
    pack.cube("crate.obj", "");
    pack.png("paint.png", 4, Pack.RED);
    pack.broken("broken.glb");
    for (String other : List.of("paint.png", "broken.glb", "absent.obj")) {
      Commands.Run run = backlot.run("diff", "~/crate.obj", "~/" + other);
      assertThat(run.status()).as(other).isEqualTo(2);
      assertThat(run.err()).isNotBlank();
    }
  }
}
