package dev.backlot.game;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.Ray;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.backlot.Pack;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadGroup;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.LiveInstance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(InWindow.class)
class AdapterTest {
  private Pack pack;

  @BeforeEach
  void makePack(@TempDir Path folder) {
    pack = new Pack(folder);
  }

  private GdxAssets sources() {
    return GdxAssets.sources(pack.root().toString(), InWindow.INSTALLATION);
  }

  static void draw(LiveInstance instance) {
    OrthographicCamera camera = new OrthographicCamera(4, 3);
    camera.position.set(0, 0, 9);
    camera.update();
    ScreenUtils.clear(Color.BLACK, true);
    ModelBatch batch = new ModelBatch();
    batch.begin(camera);
    batch.render(instance);
    batch.end();
    batch.dispose();
  }

  private static int middle(LiveInstance instance) {
    draw(instance);
    return InWindow.pixel(200, 150);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aModelIsAGreyCubeThenItselfAndItsTextureReloadsInPlace(boolean coreProfile) {
    pack.cube("box.obj", "Kd 1 1 1\nmap_Kd paint.png");
    pack.png("paint.png", 8, Pack.RED);
    GdxAssets assets = sources().hotReload();
    LiveInstance box = assets.instance("box.obj");
    Handle<Texture> paint = assets.load(assets.texture("paint.png"));
    Texture first = paint.get();
    assertThat(middle(box)).isEqualTo(0x7F7F7F);

    InWindow.frames(assets::update);
    assertThat(middle(box)).isEqualTo(Pack.RED);

    pack.png("paint.png", 16, Pack.GREEN);
    InWindow.frames(() -> assets.update() && middle(box) == Pack.GREEN);
    assertThat(paint.get()).isSameAs(first).extracting(Texture::getWidth).isEqualTo(16);

    pack.text("box.mtl", "newmtl paint\nKd 0 0 1\n");
    InWindow.frames(() -> assets.update() && middle(box) == Pack.BLUE);
    paint.close();
    List.of(box, assets).forEach(Disposable::dispose);
  }

  @Test
  void compiledFilesLoadByNameWithTheirBlocksAsTheyAre() throws Exception {
    pack.cube("box.obj", "Kd 1 1 1\nmap_Kd paint.png");
    pack.png("paint.png", 64, Pack.BLUE);
    Path manifest =
        pack.text(
            "assets.json",
            "{\"version\": 1, \"assets\": [{\"name\": \"level\", \"parts\": [\"box.obj\"]}]}");
    assertThat(
            new ProcessBuilder(
                    InWindow.INSTALLATION + "/bin/backlot",
                    "compile",
                    manifest.toString(),
                    "--out",
                    pack.path("data").toString(),
                    "--arg",
                    "compress=true")
                .start()
                .waitFor())
        .isZero();

    GdxAssets assets = GdxAssets.compiled(pack.path("data").toString());
    try (LoadGroup level = assets.group("level").submit()) {
      InWindow.frames(() -> assets.update() && level.isDone());
      LiveInstance box = assets.instance("level/box.obj");
      assertThat(middle(box)).isEqualTo(Pack.BLUE);
      assertThat(assets.loader().status(assets.texture("level/paint.png")).orElseThrow().bytes())
          .isLessThan(64 * 64);
      box.dispose();
    }
    assets.dispose();
  }

  @Test
  void aMeshPastSixteenBitsIsSplitAndDrawnWholeAndPicked() {
    pack.strip("long.obj", 140_000);
    GdxAssets assets = sources().pickable();
    LiveInstance strip = assets.instance("long.obj");
    InWindow.frames(assets::update);
    Model model = strip.handle().get();
    assertThat(model.meshes)
        .hasSizeGreaterThan(2)
        .allMatch(mesh -> mesh.getNumVertices() <= 0xFFFF);
    assertThat(
            StreamSupport.stream(model.meshParts.spliterator(), false)
                .mapToInt(part -> part.size)
                .sum())
        .isEqualTo(3 * 140_000);

    strip.transform.setToTranslation(-69_999, -0.5f, 0);
    assertThat(middle(strip)).isNotZero();
    assertThat(
            strip
                .pick(new Ray(new Vector3(0.3f, 0, 4), new Vector3(0, 0, -1)))
                .orElseThrow()
                .distance())
        .isEqualTo(4);
    assertThat(strip.pick(new Ray(new Vector3(0, 2, 4), new Vector3(0, 0, -1)))).isEmpty();
    List.of(strip, assets).forEach(Disposable::dispose);
  }

  @Test
  void aSkinnedModelMovesWithItsClip() {
    GdxAssets assets = GdxAssets.sources("assets", InWindow.INSTALLATION);
    LiveInstance sheep = assets.instance(Levels.SHEEP);
    InWindow.frames(assets::update);
    sheep.transform.setToRotation(Vector3.Y, 90);
    sheep.play(sheep.animations.first().id);
    List<byte[]> pictures = new ArrayList<>();
    for (float seconds : new float[] {0, 0, 0.3f}) {
      sheep.update(seconds);
      draw(sheep);
      pictures.add(ScreenUtils.getFrameBufferPixels(false));
    }
    assertThat(Arrays.equals(pictures.get(0), pictures.get(1))).isTrue();
    assertThat(Arrays.equals(pictures.get(1), pictures.get(2))).isFalse();
    List.of(sheep, assets).forEach(Disposable::dispose);
  }
}
