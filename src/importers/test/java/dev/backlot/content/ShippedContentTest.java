package dev.backlot.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.backlot.Pack;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadGroup;
import dev.backlot.compiler.BuildMain;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.format.Collider;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFile;
import dev.backlot.format.Vec3;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From a manifest, through a build, to a game. */
class ShippedContentTest {
  private static final ResourceCompiler COMPILER = ResourceCompiler.builder().build();
  private final Assets assets = Assets.builder().workers(2).build();
  private Pack pack;

  @BeforeEach
  void writeSources(@TempDir Path folder) {
    pack = new Pack(folder);
    pack.cube("art/hero/hero.obj", "map_Kd skin.png\nnorm bumps.png");
    pack.png("art/hero/skin.png", 16, Pack.RED);
    pack.png("art/hero/bumps.png", 16, 0x8080FF);
    pack.text("art/hero/shout.ogg", "Hey!");
    pack.cube("art/twin/twin.obj", "map_Kd copy.png");
    pack.png("art/twin/copy.png", 16, Pack.RED);
    pack.text(
        "art/assets.json",
        """
        {"version": 1, "arguments": {"box-tree": true}, "assets": [
          {"name": "cast/hero", "parts": ["hero/hero.obj", {"source": "hero/*.ogg", "plugin": "copy"}]},
          {"name": "twin", "parts": ["twin/twin.obj"]}]}
        """);
  }

  @AfterEach
  void close() {
    assets.close();
  }

  @AfterAll
  static void closeCompiler() {
    COMPILER.close();
  }

  private void build(String... options) throws IOException {
    BuildMain.main(
        Stream.concat(
                Stream.of(
                    pack.path("art/assets.json").toString(), pack.path("out/data").toString()),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private void pumpUntil(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              Studio.settle(assets);
              return condition.call();
            });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAssetLoadsByNameFromAFolderOrAJar(boolean inJar) throws IOException {
    build();
    Path place = inJar ? pack.path("game.jar") : pack.path("out");
    if (inJar) {
      ToolProvider.findFirst("jar")
          .orElseThrow()
          .run(
              System.out,
              System.err,
              "cf",
              place.toString(),
              "-C",
              pack.path("out").toString(),
              "data");
    }
    try (URLClassLoader classPath = new URLClassLoader(new URL[] {place.toUri().toURL()}, null)) {
      Content content = Content.register(assets).mount(classPath, "data");
      try (LoadGroup hero = content.group("cast/hero").submit();
          LoadGroup twin = content.group("twin").submit()) {
        Studio.settle(assets);
        assertThat(hero.succeeded() && twin.succeeded()).isTrue();
        LoadedModel model =
            hero.member(content.model(content.file("cast/hero/hero.obj.blmodel")))
                .orElseThrow()
                .get();
        assertThat(Studio.red(model.textures().get(0))).isEqualTo(255);
        assertThat(
                model
                    .collider()
                    .orElseThrow()
                    .cast(new Vec3(0.2, 0.1, 5), new Vec3(0, 0, -1))
                    .orElseThrow()
                    .distance())
            .isEqualTo(4);
        assertThat(
                UTF_8
                    .decode(
                        hero.member(content.bytes(content.file("cast/hero/shout.ogg")))
                            .orElseThrow()
                            .get())
                    .toString())
            .isEqualTo("Hey!");
        assertThat(assets.snapshot())
            .as("the red texture is one asset")
            .filteredOn(status -> status.id().type().equals(content.textures()))
            .hasSize(2);
      }
      assertThatThrownBy(() -> content.group("villain")).hasMessageContaining("villain");
    }
  }

  @Test
  void twinsShareOneFileUntilOneChangesAndNormalMapsBecomeBc5() throws IOException {
    build("compress=true");
    Path skin = pack.path("out/data/cast/hero/skin.png.bltex");
    Path stored = TextureFile.storedAt(skin);
    assertThat(stored)
        .isNotEqualTo(skin)
        .isEqualTo(TextureFile.storedAt(pack.path("out/data/twin/copy.png.bltex")));
    assertThat(TextureFile.read(skin).format()).isEqualTo(PixelFormat.BC1);
    assertThat(TextureFile.read(skin.resolveSibling("bumps.png.linear.normal-map.bltex")).format())
        .isEqualTo(PixelFormat.BC5);

    pack.png("art/twin/copy.png", 16, Pack.BLUE);
    build("compress=true");
    assertThat(TextureFile.storedAt(skin))
        .exists()
        .isNotEqualTo(TextureFile.storedAt(pack.path("out/data/twin/copy.png.bltex")));
  }

  @Test
  void aBuildToolFailsOnAMissingReferenceOnlyIfItIsStrict() throws IOException {
    Files.delete(pack.path("art/twin/copy.png"));
    build();
    assertThatThrownBy(() -> build("--strict")).hasMessageContaining("failed to compile: 1");
  }

  @Test
  void aGamesOwnTextureLetsTheCpuCopyGo() {
    List<Texture> seen = new CopyOnWriteArrayList<>();
    AssetType<Integer> widths =
        Content.register(assets, COMPILER)
            .registerTextures(
                "width",
                (id, data) -> {
                  seen.add(data);
                  return () -> data.levels().get(0).width();
                });
    try (Handle<Integer> skin = Studio.load(assets, widths.file(pack.path("art/hero/skin.png")))) {
      assertThat(skin.get()).isEqualTo(16);
      assertThat(seen).singleElement().matches(data -> data.storage().lease().isEmpty());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void hotReloadFollowsSideFilesAndTextures(boolean compiled) throws IOException {
    if (compiled) {
      build();
    }
    Content content = compiled ? Content.register(assets) : Content.register(assets, COMPILER);
    try (Closeable reloading = content.hotReload();
        Handle<LoadedModel> twin =
            Studio.load(
                assets,
                content.model(
                    pack.path(
                        compiled ? "out/data/twin/twin.obj.blmodel" : "art/twin/twin.obj")))) {
      pack.png("art/twin/copy.png", 16, 0x400000);
      if (compiled) {
        build();
      }
      pumpUntil(
          () ->
              twin.get().textures().get(0).texture().isPresent()
                  && Studio.red(twin.get().textures().get(0)) == 0x40);

      pack.text("art/twin/twin.mtl", "newmtl paint\nKd 0 0 0\n");
      if (compiled) {
        build();
      }
      pumpUntil(() -> twin.get().textures().isEmpty());
    }
  }

  @Test
  void aColliderIsBuiltOnRequestAndOutlivesItsModel() {
    Content content = Content.register(assets, COMPILER);
    Collider collider;
    try (Handle<LoadedModel> twin =
        Studio.load(
            assets,
            content
                .models()
                .file(pack.path("art/twin/twin.obj"), Map.of(Content.BOX_TREE, "true")))) {
      collider = twin.get().collider().orElseThrow();
    }
    Studio.settle(assets);
    assertThat(collider.indices()).hasSize(36);
    assertThat(collider.positions()).containsOnly(-1, 1);
    assertThat(collider.cast(new Vec3(0.3, 9, 0.2), new Vec3(0, -2, 0)).orElseThrow().point())
        .isEqualTo(new Vec3(0.3, 1, 0.2));
    assertThat(collider.cast(new Vec3(2, 9, 0), new Vec3(0, -1, 0))).isEmpty();
  }
}
