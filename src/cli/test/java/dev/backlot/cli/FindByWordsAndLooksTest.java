package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.base.Disk;
import dev.backlot.format.Vec3;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindByWordsAndLooksTest {
  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  private List<String> find(String... query) {
    Commands.Run run =
        backlot.run(
            Stream.of(List.of("find"), List.of(query), List.of("~/kit"))
                .flatMap(List::stream)
                .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return run.lines().stream().map(line -> line.replace("~/kit/", "")).toList();
  }

  @Test
  void wordsMatchInAnyOrderAndFormAndWholeOnesComeFirst() {
    Stream.of("ChairWood02", "carpet", "red_car", "tavern/mug", "木製の椅子")
        .forEach(name -> pack.strip("kit/" + name + ".obj", 2));
    pack.cube("kit/box.obj", "Kd 1 1 1");
    backlot.run("tag", "add", "tavern", "~/kit/carpet.obj");

    assertThat(find("wooden chairs")).containsExactly("ChairWood02.obj");
    assertThat(find("car")).containsExactly("red_car.obj", "carpet.obj");
    assertThat(find("tavern")).containsExactly("carpet.obj", "tavern/mug.obj");
    assertThat(find("paint")).containsExactly("box.obj");
    assertThat(find("椅子")).containsExactly("木製の椅子.obj");
    assertThat(find("arpe")).isEmpty();
    assertThat(find("name:arpe")).containsExactly("carpet.obj");
  }

  @Test
  void aPluralPutsTheThingItselfBeforeItsRelatives() {
    Stream.of("chair_stool", "chair").forEach(name -> pack.strip("kit/" + name + ".obj", 2));
    assertThat(find("chairs")).containsExactly("chair.obj", "chair_stool.obj");
  }

  @Test
  void guessesAreListedOnlyWhenAskedForAndBreakNoBudget() {
    Stream.of("barrel", "couch", "rock").forEach(name -> pack.strip("kit/" + name + ".obj", 2));

    assertThat(find("sofa")).isEmpty();
    assertThat(find("--related", "sofa")).containsExactly("couch.obj");
    assertThat(find("--related", "furniture")).containsExactly("couch.obj");
    assertThat(find("--related", "barel")).containsExactly("barrel.obj");
    assertThat(backlot.run("check", "--fail", "sofa", "~/kit").status()).isZero();
  }

  @Test
  void aColourIsWhatIsSeenWithTextures() {
    pack.png("kit/atlas.png", 8, Pack.RED);
    pack.cube("kit/barrel_a.obj", "map_Kd atlas.png");
    pack.cube("kit/barrel_b.obj", "Kd 0 0 1");

    assertThat(find("colour:red type:model")).containsExactly("barrel_a.obj");
    assertThat(find("color:red type:texture")).containsExactly("atlas.png");
    assertThat(find("blue barrel")).containsExactly("barrel_b.obj");
  }

  @Test
  void aShapeIsFoundWhateverItsScalePlaceAndTurn() {
    pyramid("elsewhere/asked.obj", 3, (x, y, z) -> new Vec3(x, y, z));
    pyramid("kit/c.obj", 3, (x, y, z) -> new Vec3(100 * z + 7, 100 * y, -100 * x));
    pyramid("kit/b.obj", 2, (x, y, z) -> new Vec3(x, y, z));
    pack.strip("kit/a.obj", 20);

    assertThat(find("like:\"~/elsewhere/asked.obj\"")).containsExactly("c.obj", "b.obj", "a.obj");
    assertThat(find("like:\"~/kit/c.obj\" tris<10")).containsExactly("b.obj");
    assertThat(find("is:lookalike")).isEmpty();

    pyramid("kit/d.obj", 3, (x, y, z) -> new Vec3(x, z, -y));
    assertThat(find("is:lookalike")).containsExactly("c.obj", "d.obj");
  }

  @Test
  void aPictureIsTheTwinOfItsHalvedJpegAndNotOfItsCopy() throws IOException {
    Files.createDirectories(pack.path("kit"));
    waves("kit/a.png", 256, 3);
    waves("kit/b.jpg", 128, 3);
    waves("kit/c.png", 256, 5);
    Files.copy(pack.path("kit/c.png"), pack.path("kit/d.png"));

    assertThat(find("is:lookalike")).containsExactly("a.png", "b.jpg");
  }

  private interface Move {
    Vec3 of(double x, double y, double z);
  }

  private void pyramid(String name, double height, Move move) {
    pack.text(
        name,
        Stream.of(
                move.of(0, 0, 0),
                move.of(2, 0, 0),
                move.of(2, 0, 1),
                move.of(0, 0, 1),
                move.of(0.5, height, 0.5))
            .map(at -> "v " + at.x() + " " + at.y() + " " + at.z() + "\n")
            .collect(
                Collectors.joining("", "", "f 1 2 3 4\nf 1 5 2\nf 2 5 3\nf 3 5 4\nf 4 5 1\n")));
  }

  private void waves(String name, int side, int count) throws IOException {
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        image.setRGB(
            x, y, 0x010101 * (int) (128 + 100 * Math.sin(count * (3 * x + y + 2.0) / side)));
      }
    }
    ImageIO.write(image, Disk.extension(pack.path(name)), pack.path(name).toFile());
  }
}
