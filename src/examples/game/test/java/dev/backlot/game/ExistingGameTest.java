package dev.backlot.game;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationLogger;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.Pool;
import dev.backlot.Pack;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadGroup;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.LiveInstance;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(InWindow.class)
class ExistingGameTest {
  private Pack pack;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    pack.png("art/hero/skin.png", 8, Pack.RED);
    pack.png("art/hero/rough.png", 8, Pack.BLUE);
    pack.cube("art/hero/hero.obj", "map_Kd skin.png\nmap_Pr rough.png");
  }

  private GdxAssets sources(String place) {
    return GdxAssets.sources(pack.path(place).toString(), InWindow.INSTALLATION);
  }

  @Test
  void aModelIsOneAssetWithOnlyItsDrawnMapsAndIsHeldByTheLineThatAsked() {
    GdxAssets assets = sources("art");
    LiveInstance before = assets.instance("hero/hero.obj");
    InWindow.frames(assets::update);
    LiveInstance after = assets.pickable().instance("hero/hero.obj", "boss");
    InWindow.frames(assets::update);

    assertThat(assets.loader().snapshot())
        .extracting(status -> status.id().name())
        .containsExactlyInAnyOrder("hero.obj", "skin.png");
    assertThat(assets.loader().status(after.handle().id()).orElseThrow().holders())
        .extracting(holder -> holder.name().replaceFirst(":\\d+", ""))
        .containsExactly("ExistingGameTest.java", "boss");
    assertThat(before.collider()).isPresent();
    assertThat(before.model.meshes.size).isOne();
    List.of(before, after, assets).forEach(Disposable::dispose);
  }

  @Test
  void aSpriteOfAPlaceholderHasItsTexturesSize() throws IOException {
    ImageIO.write(
        new BufferedImage(24, 10, BufferedImage.TYPE_INT_RGB),
        "jpg",
        pack.path("art/photo.jpg").toFile());
    GdxAssets assets = sources("art");
    try (Handle<Texture> png = assets.load(assets.texture("hero/skin.png"));
        Handle<Texture> jpeg = assets.load(assets.texture("photo.jpg"))) {
      assertThat(
              Stream.of(png, jpeg)
                  .map(handle -> new Sprite(handle.get()))
                  .map(sprite -> sprite.getWidth() + " " + sprite.getHeight()))
          .containsExactly("8.0 8.0", "24.0 10.0");
    }
    assets.dispose();
  }

  @Test
  void aFolderOfSourcesIsAGroupAndAnUnknownClipIsLogged() {
    List<String> errors = new ArrayList<>();
    Gdx.app.setApplicationLogger(
        new Lwjgl3ApplicationLogger() {
          @Override
          public void error(String tag, String message) {
            errors.add(message);
          }
        });
    GdxAssets assets = sources("art");
    LiveInstance hero = assets.instance("hero/hero.obj").play("Walk");
    try (LoadGroup group = assets.group("hero").submit()) {
      InWindow.frames(() -> assets.update() && group.isDone());
      assertThat(group.size()).isEqualTo(3);
    }
    assertThat(errors).containsExactly("hero.obj has no clip \"Walk\". It has none.");
    List.of(hero, assets).forEach(Disposable::dispose);
  }

  @Test
  void aManifestGivesItsShippedNamesAndLevelsAreChosenByTheirSizeOnTheScreen() {
    pack.hills("art/land/hills.obj", 24);
    pack.text(
        "art/assets.json",
        """
        {"version": 1, "assets": [{"name": "world/one", "arguments": {"lods": 2}, "parts": ["land/hills.obj"]}]}""");
    GdxAssets assets = sources("art/assets.json");
    PerspectiveCamera camera = new PerspectiveCamera(50, 4, 3);
    LiveInstance hills = assets.instance("world/one/hills.obj").seenBy(camera);
    InWindow.frames(assets::update);

    List<Integer> triangles = new ArrayList<>();
    for (float distance : new float[] {0, 5000}) {
      camera.position.set(12, 2, distance);
      Array<Renderable> parts = new Array<>();
      hills.getRenderables(
          parts,
          new Pool<>() {
            @Override
            protected Renderable newObject() {
              return new Renderable();
            }
          });
      assertThat(parts.size).isOne();
      triangles.add(parts.first().meshPart.size / 3);
    }
    assertThat(triangles.get(0)).isEqualTo(1152);
    assertThat(triangles.get(1)).isBetween(200, 288);
    List.of(hills, assets).forEach(Disposable::dispose);
  }
}
