package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The demo that has a layer of each kind, a lamp, a camera and variants, through the commands. */
class StillLifeTest {
  private static final String DEMO = "assets/showpieces/still_life.glb";

  @TempDir Path root;

  private int[] picture(String file, String... options) throws IOException {
    String[] arguments =
        Stream.concat(
                Stream.of("render", file, "--out", "~/shots", "--size", "64"), Stream.of(options))
            .toArray(String[]::new);
    Commands.Run run = new Commands(root).run(arguments);
    assertThat(run.err()).isEmpty();
    return ImageIO.read(new File(run.out().strip().replace("~", root.toString())))
        .getRGB(0, 0, 64, 64, null, 0, 64);
  }

  @Test
  void eachOptionOfRenderChangesThePicture() throws IOException {
    Stream<int[]> pictures =
        Stream.of(
            picture(DEMO),
            picture(DEMO, "--camera", "0"),
            picture(DEMO, "--variant", "Jade"),
            picture(DEMO, "--no-shadows"),
            picture(DEMO, "--environment", "assets/sky/skybox.dds"));
    assertThat(pictures.map(Arrays::hashCode)).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "--camera, 1, last camera is number 0",
    "--variant, Red, 'only Blue, Jade'",
    "--environment, ~/gone.hdr, gone.hdr"
  })
  void whatIsNotThereIsNamed(String option, String value, String words) {
    Commands.Run run = new Commands(root).run("render", DEMO, "--out", "~/shots", option, value);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(words).hasLineCount(1);
  }

  @Test
  void anExportHoldsAllOfIt() throws IOException {
    assertThat(new Commands(root).run("export", DEMO, "--out", "~").err())
        .doesNotContain("warning");
    String copy = "~/still_life.glb.glb";
    String[] options = {"--camera", "0", "--variant", "Blue"};
    assertThat(picture(copy, options)).isEqualTo(picture(DEMO, options));
    assertThat(new Commands(root).run("compile", copy, "--out", "~/built").status()).isZero();
    Model model = ModelFile.read(root.resolve("built/still_life.glb.glb.blmodel"));
    assertThat(new PosedModel(model, new Pose(0, 1.5, Map.of())).materials().get(0).emissive().x())
        .isCloseTo(2, within(1e-4));
  }
}
