package dev.backlot.content;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.LoadException.Reason;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.ModelTexture.State;
import dev.backlot.format.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads through the real compiler and its worker processes. */
class SourceContentTest {
  private static ResourceCompiler compiler;

  @TempDir Path folder;
  private final Assets assets = Assets.builder().workers(2).build();
  private final Content content = Content.register(assets, compiler);
  private final List<Handle<?>> handles = new ArrayList<>();

  @BeforeAll
  static void start(@TempDir Path cache) {
    compiler = ResourceCompiler.builder().cacheFolder(cache).build();
  }

  @AfterAll
  static void stop() {
    compiler.close();
  }

  @AfterEach
  void close() {
    handles.forEach(Handle::close);
    assets.close();
  }

  private <T> Handle<T> load(AssetId<T> id) {
    Handle<T> handle = Studio.load(assets, id);
    handles.add(handle);
    return handle;
  }

  private LoadedModel loadAfresh(AssetId<LoadedModel> id) {
    handles.forEach(Handle::close);
    Studio.settle(assets);
    return load(id).ready().orElseThrow();
  }

  @Test
  void aTextureFileIsOneAssetWhateverItsSlotsAndIsFreedWithItsLastModel() throws IOException {
    Path png = Studio.png(folder.resolve("wall.png"), 8, 0xC80000);
    LoadedModel a =
        load(content.model(Studio.triangle(folder.resolve("a.obj"), "map_Kd wall.png"))).get();
    load(
        content.model(
            Studio.triangle(folder.resolve("b.obj"), "norm wall.png\nmap_Ke ./wall.png")));
    AssetStatus texture = assets.status(content.texture(png)).orElseThrow();
    assertThat(List.of(texture.count(), texture.reads())).containsExactly(2, 1);
    assertThat(Studio.red(a.textures().get(0))).isEqualTo(200);
    assertThat(assets.typeFor(png)).contains(content.textures());

    List<Storage> storages =
        List.of(a.data().storage(), a.textures().get(0).texture().orElseThrow().storage());
    handles.forEach(Handle::close);
    Studio.settle(assets);
    assertThat(storages).allMatch(storage -> storage.lease().isEmpty());
    assertThat(assets.bytes()).isZero();
  }

  @Test
  void aMissingTextureAndADamagedOneDifferAndCostOnlyThemselves() throws IOException {
    Files.writeString(folder.resolve("bad.png"), "not an image");
    Path obj = Studio.triangle(folder.resolve("a.obj"), "map_Kd absent.png\nmap_Ke bad.png");
    LoadedModel model = load(content.model(obj)).ready().orElseThrow();
    assertThat(model.textures())
        .extracting(ModelTexture::state)
        .containsExactlyInAnyOrder(State.MISSING, State.FAILED);
    assertThat(model.textures()).allMatch(texture -> texture.texture().isEmpty());
    assertThat(model.texturesSettled()).isTrue();
    assertThat(model.compiled().orElseThrow().warnings()).anyMatch(w -> w.contains("absent.png"));
    assertThat(model.compiled().orElseThrow().references())
        .extracting(Reference::written)
        .contains("absent.png", "bad.png");
  }

  @Test
  void failuresAreTypedAndCarryTheCompilersException() throws IOException {
    LoadException absent = load(content.model(folder.resolve("a.obj"))).error().orElseThrow();
    assertThat(absent.reason()).isEqualTo(Reason.NOT_FOUND);
    assertThat(absent).hasCauseInstanceOf(CompileException.class);
    Path png = Studio.png(folder.resolve("wall.png"), 8, 0);
    assertThat(load(content.model(png)).error().orElseThrow().reason())
        .isEqualTo(Reason.UNSUPPORTED);
  }

  @Test
  void anEmbeddedTextureIsAnAssetThatIsReloadedWithItsModel() throws IOException {
    Path file = Studio.gltf(folder.resolve("a.gltf"), 0x640000);
    Handle<LoadedModel> model = load(content.model(file));
    AssetId<LoadedTexture> id = model.get().textures().get(0).id().orElseThrow();
    assertThat(id.file()).contains(file);
    assertThat(id.options()).containsKey(Content.EMBEDDED);
    assertThat(Studio.red(model.get().textures().get(0))).isEqualTo(100);

    Studio.gltf(file, 0xC80000);
    assets.reload(model.id());
    Studio.settle(assets);
    assertThat(Studio.red(model.get().textures().get(0))).isEqualTo(200);
    assertThat(assets.snapshot()).extracting(AssetStatus::id).containsExactly(model.id(), id);
  }

  @Test
  void smallVersionsAreSeparateAssets() throws IOException {
    Path png = Studio.png(folder.resolve("wall.png"), 64, 0);
    Path obj = Studio.triangle(folder.resolve("a.obj"), "map_Kd wall.png");
    Path gltf = Studio.gltf(folder.resolve("b.gltf"), 0);
    assertThat(
            Stream.of(content.model(obj), content.smallModel(obj, 16), content.smallModel(gltf, 4)))
        .extracting(id -> load(id).get().textures().get(0).texture().orElseThrow())
        .extracting(texture -> texture.levels().get(0).width())
        .containsExactly(64, 16, 4);
    assertThat(assets.find(content.smallTexture(png, 16))).isPresent();
  }

  @Test
  void aSecondLoadUsesTheCacheAndAReloadDoesNot() throws IOException {
    AssetId<LoadedModel> id = content.model(Studio.triangle(folder.resolve("a.obj"), ""));
    List<Object> first = identity(loadAfresh(id));
    assertThat(identity(loadAfresh(id))).isEqualTo(first);
    assets.reload(id);
    Studio.settle(assets);
    assertThat(identity(assets.find(id).orElseThrow())).isNotEqualTo(first);
  }

  private static List<Object> identity(LoadedModel model) throws IOException {
    Path output = model.compiled().orElseThrow().output();
    BasicFileAttributes file = Files.readAttributes(output, BasicFileAttributes.class);
    return List.of(output, String.valueOf(file.fileKey()));
  }

  @Test
  void theCacheNoticesAnEditedLibraryAndATextureThatWasMissing() throws IOException {
    AssetId<LoadedModel> id = content.model(Studio.triangle(folder.resolve("a.obj"), "Kd 1 0 0"));
    assertThat(loadAfresh(id).textures()).isEmpty();
    Files.writeString(folder.resolve("a.obj.mtl"), "newmtl m\nmap_Kd late.png\n");
    assertThat(loadAfresh(id).textures().get(0).state()).isEqualTo(State.MISSING);
    Studio.png(folder.resolve("late.png"), 8, 0);
    assertThat(loadAfresh(id).textures().get(0).state()).isEqualTo(State.READY);
  }

  @Test
  void theCacheNoticesAnEditedBufferAndAChangedArgument() throws IOException {
    Path gltf = Studio.gltf(folder.resolve("a.gltf"), 0);
    assertThat(loadAfresh(content.model(gltf)).data().facts().area()).isEqualTo(0.5);
    Studio.positions(gltf, 4);
    assertThat(loadAfresh(content.model(gltf)).data().facts().area()).isEqualTo(2);

    Path png = Studio.png(folder.resolve("wall.png"), 8, 0);
    assertThat(Stream.of("false", "true"))
        .extracting(value -> content.textures().file(png, Map.of("compress", value)))
        .extracting(id -> load(id).get().data().format().compressed())
        .containsExactly(false, true);
  }

  @Test
  void theDemoLoadsCleanlyAndTheSameInParallelAsAloneInANewWorker() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("assets"))) {
      files.forEach(
          file ->
              assets.typeFor(file).ifPresent(type -> handles.add(assets.load(type.file(file)))));
    }
    Studio.settle(assets);
    assertThat(assets.snapshot())
        .hasSizeGreaterThan(40)
        .allMatch(status -> status.error().isEmpty());
    for (Handle<?> handle : handles) {
      if (handle.get() instanceof LoadedModel model) {
        assertThat(model.compiled().orElseThrow().warnings()).as("%s", handle).isEmpty();
      }
    }
    for (String name : List.of("assets/props/well.obj", "assets/animals/sheep.glb")) {
      Path inCrowd = load(content.model(Path.of(name))).get().compiled().orElseThrow().output();
      try (ResourceCompiler fresh = ResourceCompiler.builder().cacheFolder(folder).build()) {
        Path alone = fresh.compile(Path.of(name), Map.of(), Progress.NONE).output();
        assertThat(alone).hasSameBinaryContentAs(inCrowd);
      }
    }
  }

  @Test
  void aModelsNodesCountTowardsItsMemory(@TempDir Path art) throws IOException {

    String roots =
        IntStream.range(0, 10_000).mapToObj(Integer::toString).collect(Collectors.joining(","));
    Path file =
        Files.writeString(
            art.resolve("crowd.gltf"),
            Files.readString(Studio.gltf(art.resolve("one.gltf"), 0))
                .replace(
                    "[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}]",
                    "[{\"nodes\":["
                        + roots
                        + "]}],\"nodes\":[{\"mesh\":0}"
                        + ",{}".repeat(9_999)
                        + "]"));

    try (Handle<LoadedModel> crowd = Studio.load(assets, content.model(file))) {
      assertThat(crowd.get().data().nodes()).hasSizeGreaterThanOrEqualTo(10_000);
      assertThat(assets.bytes()).isBetween(2_000_000L, 3_000_000L);
    }
  }
}
