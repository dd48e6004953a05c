package dev.backlot.game;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector3;
import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.base.Disk;
import dev.backlot.gdx.GdxAssets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(InWindow.class)
class PlayTest {
  @Test
  void aLevelSwitchReadsNothingTwiceAndLeavesNothing() {
    long before = InWindow.objects();
    GdxAssets assets = GdxAssets.sources("assets", InWindow.INSTALLATION);
    Play play = new Play(assets);
    play.frame(0);
    assertThat(InWindow.pixel(10, 10)).isEqualTo(Color.rgb888(Hud.BACKDROP));

    finishLoading(play, assets);
    int sky = InWindow.pixel(390, 5);
    assertThat(sky & 255).as("the sky is blue").isGreaterThan((sky >> 16) + 20);
    Vector3 well = play.camera.project(new Vector3(0, 0.5f, -1));
    assertThat(play.pick((int) well.x, InWindow.HEIGHT - (int) well.y)).contains("well.obj");
    Map<AssetId<?>, AssetStatus.Timings> market = timings(assets);
    long objects = InWindow.objects();

    play.nextLevel();
    finishLoading(play, assets);
    int ground = InWindow.pixel(20, 285);
    assertThat(ground >> 8 & 255).as("the farm is green").isGreaterThan(ground >> 16);
    Map<AssetId<?>, AssetStatus.Timings> shared = timings(assets);
    shared.keySet().retainAll(market.keySet());
    assertThat(shared.keySet())
        .extracting(AssetId::name)
        .contains("house.obj", "atlas.png", "sheep.glb")
        .doesNotContain("well.obj");
    assertThat(market).containsAllEntriesOf(shared);
    assertThat(assets.loader().snapshot()).allMatch(status -> status.reads() == 1);

    play.nextLevel();
    finishLoading(play, assets);
    assertThat(timings(assets).keySet()).isEqualTo(market.keySet());
    assertThat(InWindow.objects()).isEqualTo(objects);
    play.dispose();
    assertThat(InWindow.objects()).isEqualTo(before);
  }

  private static Map<AssetId<?>, AssetStatus.Timings> timings(GdxAssets assets) {
    return assets.loader().snapshot().stream()
        .collect(Collectors.toMap(AssetStatus::id, AssetStatus::timings));
  }

  private static void finishLoading(Play play, GdxAssets assets) {
    InWindow.frames(
        () -> {
          play.frame(0);
          return !play.isLoading() && assets.update();
        });
    play.frame(0);
  }

  @Test
  void theFirstModelReachesTheScreen() {
    FirstModel game = new FirstModel();
    game.create();
    InWindow.frames(
        () -> {
          game.render();
          int middle = InWindow.pixel(200, 205);
          return middle != Color.rgb888(Color.SKY) && middle != 0x7F7F7F;
        });
    assertThat(InWindow.pixel(5, 5)).isEqualTo(Color.rgb888(Color.SKY));
    game.dispose();
  }

  @Test
  void everySnippetInTheManualIsTakenFromThisModule() throws IOException {
    StringBuilder code = new StringBuilder();
    for (Path file : Disk.list(Path.of("src/examples/game/main/java/dev/backlot/game"))) {
      code.append(Files.readString(file).replaceAll("\\s", ""));
    }
    assertThat(
            Pattern.compile("```java(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("docs/libgdx.md")))
                .results()
                .map(match -> match.group(1).replaceAll("\\s", "")))
        .isNotEmpty()
        .allMatch(snippet -> code.indexOf(snippet) >= 0);
  }
}
