package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Draws the demo assets, and compares them with the pictures in the repository. With
 * BACKLOT_RENEW_PICTURES set, it writes those anew.
 */
@Tag("pixels")
class ReferencePicturesTest {
  private static final Path PICTURES = Path.of("src/cli/test/resources/pictures");

  /** Of 255, over the pixels that either picture covers. Mesa's versions differ by less. */
  private static final double MEAN_ERROR = 1.5;

  @TempDir Path out;

  @ParameterizedTest
  @CsvSource({
    "house, buildings/house.obj, ''",
    "windmill, buildings/windmill.glb, ''",
    "sheep, animals/sheep.glb, ''",
    "well, props/well.obj, --no-shadows",
    "lantern, showpieces/lantern.gltf, ''",
    "shield, showpieces/shield.gltf, --environment assets/sky/skybox.dds",
    "still-life, showpieces/still_life.glb, ''",
    "village, village.glb, ''",
    "skybox, sky/skybox.dds, ''",
    "normal-map, showpieces/shield_normal.png, ''"
  })
  void aDemoAssetLooksAsItsPicture(String name, String asset, String options) throws IOException {
    Commands.Run run =
        new Commands(out)
            .run(("render assets/" + asset + " --out ~ --size 160 " + options).split(" "));
    assertThat(run.status()).as(run.err()).isZero();
    BufferedImage drawn = ImageIO.read(out.resolve(Path.of(asset).getFileName() + ".png").toFile());
    File reference = PICTURES.resolve(name + ".png").toFile();
    if (System.getenv("BACKLOT_RENEW_PICTURES") != null) {
      ImageIO.write(drawn, "png", reference);
    }
    assertThat(meanError(drawn, ImageIO.read(reference))).isLessThan(MEAN_ERROR);
  }

  private static double meanError(BufferedImage one, BufferedImage other) {
    double sum = 0;
    int covered = 0;
    for (int y = 0; y < one.getHeight(); y++) {
      for (int x = 0; x < one.getWidth(); x++) {
        Color a = new Color(one.getRGB(x, y), true);
        Color b = new Color(other.getRGB(x, y), true);
        covered += a.getAlpha() + b.getAlpha() > 0 ? 3 : 0;
        sum +=
            Math.abs(a.getRed() * a.getAlpha() - b.getRed() * b.getAlpha())
                + Math.abs(a.getGreen() * a.getAlpha() - b.getGreen() * b.getAlpha())
                + Math.abs(a.getBlue() * a.getAlpha() - b.getBlue() * b.getAlpha());
      }
    }
    return sum / 255 / covered;
  }
}
