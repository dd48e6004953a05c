package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.cli.Commands.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindAndTagTest {
  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
    pack.strip("kit/barrel.obj", 3);
    pack.strip("kit/cart.obj", 40);
    pack.png("kit/barrel.png", 4, Pack.RED);
  }

  @Test
  void whatIsTaggedIsFoundAlsoAfterItHasMoved() throws IOException {
    assertThat(backlot.run("tag", "add", "it's; a hero", "~/kit/barrel.obj").status()).isZero();
    assertThat(backlot.run("find", "tag:\"it's; a hero\" OR tris>10", "~/kit").lines())
        .containsExactly("~/kit/barrel.obj", "~/kit/cart.obj");

    Files.move(pack.path("kit/barrel.obj"), pack.path("kit/keg.obj"));
    assertThat(backlot.run("find", "tag:it*", "~/kit").lines()).containsExactly("~/kit/keg.obj");

    backlot.run("tag", "remove", "IT'S; A HERO", "~/kit");
    assertThat(backlot.run("find", "tag:it*", "~/kit").lines()).isEmpty();
  }

  @Test
  void aMistypedTermIsWrongUsageAndAMissingFileCostsOnlyItself() {
    Run mistyped = backlot.run("find", "tga:hero", "~/kit");
    assertThat(mistyped.status()).isEqualTo(2);
    assertThat(mistyped.err()).contains("Did you mean 'tag'?");

    assertThat(backlot.run("tag", "add", "wheels", "~/gone.obj", "~/kit/cart.obj").status())
        .isEqualTo(1);
    assertThat(backlot.run("find", "tag:wheels", "~/kit").lines())
        .containsExactly("~/kit/cart.obj");
  }
}
