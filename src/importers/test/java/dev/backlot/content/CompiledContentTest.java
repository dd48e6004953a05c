package dev.backlot.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.LoadException.Reason;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Quality;
import dev.backlot.asset.Staged;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.ModelTexture.State;
import dev.backlot.content.host.LoaderWrapper;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import dev.backlot.format.TextureLink.Origin;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads what a game ships. */
class CompiledContentTest {
  @TempDir Path folder;
  private final Assets assets = Assets.builder().workers(2).build();

  @AfterEach
  void close() {
    assets.close();
  }

  @Test
  void compiledFilesLoadWithNoCompiler() throws IOException {
    Content content = Content.register(assets);
    texture("maps/wall.bltex", 4);
    texture("embedded/0.bltex", 4);
    Path file =
        model(
            false,
            new TextureLink("wall", Origin.FILE, "maps/wall.bltex"),
            new TextureLink("inside", Origin.EMBEDDED, "embedded/0.bltex"),
            new TextureLink("deleted", Origin.FILE, "gone.bltex"),
            new TextureLink("unnameable", Origin.FILE, "\0"),
            new TextureLink("lost", Origin.MISSING, ""));
    try (Handle<LoadedModel> model = Studio.load(assets, content.model(file))) {
      assertThat(model.get().textures())
          .extracting(ModelTexture::state)
          .containsExactly(State.READY, State.READY, State.MISSING, State.MISSING, State.MISSING);
      assertThat(model.get().compiled()).isEmpty();
      assertThat(assets.typeFor(file)).contains(content.models());
    }
  }

  @Test
  void aSourceFileAndADamagedFileFailWithTheirReasons() throws IOException {
    Content content = Content.register(assets);
    Path cut = texture("cut.bltex", 16);
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 200));
    try (Handle<LoadedTexture> damaged = assets.load(content.texture(cut));
        Handle<LoadedModel> source = Studio.load(assets, content.model(Path.of("house.obj")))) {
      assertThat(damaged.error().orElseThrow().reason()).isEqualTo(Reason.DAMAGED);
      assertThat(source.error().orElseThrow().reason()).isEqualTo(Reason.UNSUPPORTED);
      assertThat(source.error().orElseThrow()).hasMessageContaining("backlot compile");
    }
  }

  @Test
  void theSharedPlaceholderOutlivesTheAssetsThatShowedIt() {
    Content content = Content.register(assets);
    assets.pause();
    assets.load(content.model(Path.of("a.blmodel"))).close();
    assets.load(content.texture(Path.of("a.bltex"))).close();
    Studio.settle(assets);
    try (Handle<LoadedModel> model = assets.load(content.model(Path.of("b.blmodel")));
        Handle<LoadedTexture> texture = assets.load(content.texture(Path.of("b.bltex")))) {
      assertThat(model.get().data().storage().bytes()).isPositive();
      assertThat(texture.get().data().storage().bytes()).isPositive();
      assertThat(assets.bytes()).isZero();
    }
  }

  @Test
  void standInsAreShownFirstAndFreedWhenTheRealThingsCome() throws IOException {
    CountDownLatch gate = new CountDownLatch(1);
    LoaderWrapper heldAtTheEnd =
        new LoaderWrapper() {
          @Override
          public <T> Loader<T> wrap(Loader<T> loader) {
            return new Loader<>() {
              @Override
              public Staged<T> read(LoadContext<T> context) throws Exception {
                Staged<T> staged = loader.read(context);
                gate.await();
                return staged;
              }

              @Override
              public Optional<T> prepare(AssetId<T> id) {
                return loader.prepare(id);
              }

              @Override
              public long bytes(T value) {
                return loader.bytes(value);
              }

              @Override
              public void dispose(T value) {
                loader.dispose(value);
              }
            };
          }
        };
    texture("big.bltex", 2048);
    Path file = model(true, new TextureLink("big", Origin.FILE, "big.bltex"));
    try (ResourceCompiler compiler = ResourceCompiler.builder().cacheFolder(folder).build();
        Handle<LoadedModel> model =
            assets.load(heldAtTheEnd.register(assets, compiler).model(file))) {
      pumpUntil(() -> model.quality() == Quality.STAND_IN);
      ModelTexture map = model.get().textures().get(0);
      pumpUntil(() -> map.texture().isPresent());
      assertThat(map.state()).isEqualTo(State.LOADING);
      assertThat(map.texture().orElseThrow().levels().get(0).width()).isEqualTo(256);
      List<Storage> standIns =
          List.of(model.get().data().storage(), map.texture().orElseThrow().storage());

      gate.countDown();
      Studio.settle(assets);
      Texture real = model.get().textures().get(0).texture().orElseThrow();
      assertThat(real.levels().get(0).width()).isEqualTo(2048);
      assertThat(standIns).allMatch(storage -> storage.lease().isEmpty());
      assertThat(assets.bytes() - real.storage().bytes() - model.get().data().storage().bytes())
          .as("the model's description alone")
          .isBetween(1L, 2_000L);
    }
  }

  @Test
  void aSmallVersionOfACompiledTextureReadsOnlyItsSmallMips() throws IOException {
    var id = Content.register(assets).smallTexture(texture("big.bltex", 2048), 128);
    try (Handle<LoadedTexture> small = Studio.load(assets, id)) {
      assertThat(small.get().data().levels().get(0).width()).isEqualTo(256);
    }
  }

  private void pumpUntil(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(2))
        .until(() -> !assets.pump(Duration.ofSeconds(1)) && condition.call());
  }

  private Path model(boolean heavy, TextureLink... links) throws IOException {
    Model cube = Placeholders.model();
    Path file = folder.resolve("cube.blmodel");
    ModelFile.write(
        cube.edit(
            model -> {
              model.standIns.addAll(heavy ? cube.meshes() : List.of());
              model.textures.addAll(List.of(links));
            }),
        file);
    return file;
  }

  private Path texture(String name, int side) throws IOException {
    List<Texture.Level> levels = new ArrayList<>();
    for (int size = side; size > 0; size /= 2) {
      levels.add(new Texture.Level(size, size, List.of(ByteBuffer.allocate(size * size))));
    }
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    TextureFacts facts = new TextureFacts("Test", side, side, 1, false, null);
    TextureFile.write(new Texture(facts, PixelFormat.GREY8, false, levels, new Storage()), file);
    return file;
  }
}
