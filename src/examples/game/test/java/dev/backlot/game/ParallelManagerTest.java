package dev.backlot.game;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AsynchronousAssetLoader;
import com.badlogic.gdx.assets.loaders.FileHandleResolver;
import com.badlogic.gdx.audio.Music;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.ParticleEffect;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TmxMapLoader;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.backlot.Pack;
import dev.backlot.gdx.manager.ParallelAssetManager;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(InWindow.class)
class ParallelManagerTest {
  private static final String FONT = "com/badlogic/gdx/utils/lsans-15.fnt";

  private Pack pack;
  private final Map<String, Class<?>> assets = new TreeMap<>();

  /** Keeps its text in a field between its halves, as many loaders do. */
  private static final class TextLoader
      extends AsynchronousAssetLoader<String, AssetLoaderParameters<String>> {
    private String text = "";

    TextLoader(FileHandleResolver files) {
      super(files);
    }

    @Override
    public void loadAsync(
        AssetManager manager,
        String name,
        FileHandle file,
        AssetLoaderParameters<String> parameters) {
      text = file.readString();
    }

    @Override
    public String loadSync(
        AssetManager manager,
        String name,
        FileHandle file,
        AssetLoaderParameters<String> parameters) {
      return text;
    }

    @Override
    @SuppressWarnings("rawtypes") // As libGDX declares it
    public Array<AssetDescriptor> getDependencies(
        String name, FileHandle file, AssetLoaderParameters<String> parameters) {
      return null;
    }
  }

  @BeforeEach
  void writeAssets(@TempDir Path folder) {
    pack = new Pack(folder);
    for (int i = 1; i <= 4; i++) {
      add(pack.png(i + ".png", 4 * i, Pack.RED), Texture.class);
      add(pack.text(i + ".txt", "text " + i), String.class);
      add(
          pack.text(
              i + ".atlas",
              (i / 2 + 1) + ".png\nsize: 4, 4\nregion" + i + "\n  bounds: 0, 0, 2, 2\n"),
          TextureAtlas.class);
    }
    add(
        pack.text(
            "map.tmx",
            """
        <map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="1.png" width="4" height="4"/></tileset>
        <layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>"""),
        TiledMap.class);
    pack.text("flat.frag", "void main() { gl_FragColor = vec4(1.0); }");
    add(pack.text("flat.vert", "void main() { gl_Position = vec4(0.0); }"), ShaderProgram.class);
    add(pack.text("sparks.p", ""), ParticleEffect.class);
    add(pack.text("broken.png", "no image"), Texture.class);
    add(pack.path("absent.txt"), String.class);
    assets.putAll(
        Map.of("ui/skin.json", Skin.class, FONT, BitmapFont.class, "ui/click.wav", Sound.class));
    add(pack.text("tune.wav", ""), Music.class);
  }

  private void add(Path file, Class<?> type) {
    assets.put(file.toString(), type);
  }

  private static <M extends AssetManager> M prepared(M manager) {
    manager.setLoader(String.class, new TextLoader(manager.getFileHandleResolver()));
    manager.setLoader(TiledMap.class, new TmxMapLoader(manager.getFileHandleResolver()));
    return manager;
  }

  /** Returns all that a game could tell of a seeded sequence of calls. */
  private List<String> play(AssetManager manager, long seed) {
    List<String> told = new ArrayList<>();
    manager.setErrorListener(
        (asset, error) -> told.add("failed " + asset.fileName + ": " + error.getMessage()));
    List<String> names = List.copyOf(assets.keySet());
    Random random = new Random(seed);
    for (int call = 0; call < 60; call++) {
      String name = names.get(random.nextInt(names.size()));
      try {
        switch (random.nextInt(8)) {
          case 0 -> manager.unload(name);
          case 1 -> manager.finishLoading();
          case 2 -> manager.load(name, Pixmap.class);
          default -> manager.load(name, assets.get(name));
        }
      } catch (GdxRuntimeException e) {
        told.add(e.getMessage());
      }
      told.add(
          manager.getQueuedAssets()
              + " queued; "
              + names.stream()
                  .filter(manager::isLoaded)
                  .map(
                      own ->
                          own
                              + " "
                              + manager.getReferenceCount(own)
                              + " "
                              + describe(manager.get(own)))
                  .toList());
    }
    manager.dispose();
    return told;
  }

  private static String describe(Object asset) {
    return asset instanceof Texture texture
        ? "" + texture.getWidth()
        : asset instanceof TextureAtlas atlas
            ? atlas.getRegions().first().name
            : asset instanceof String text ? text : asset.getClass().getSimpleName();
  }

  @Test
  void itHasTheCountsAndTheErrorsOfTheStockManagerAndLeavesNothingBehind() {
    for (long seed = 0; seed < 25; seed++) {
      List<String> stock = play(prepared(new AssetManager()), seed);
      long objects = InWindow.objects();
      ParallelAssetManager parallel = prepared(new ParallelAssetManager());
      if (seed % 2 == 0) {
        parallel.inParallel(
            TextLoader.class, () -> new TextLoader(parallel.getFileHandleResolver()));
      }
      assertThat(play(parallel, seed)).as("seed " + seed).isEqualTo(stock);
      assertThat(InWindow.objects()).isEqualTo(objects);
    }
  }

  @Test
  void aSavedTextureChangesInPlaceAndAnythingElseIsReplaced() {
    List<String> reloaded = new ArrayList<>();
    AssetManager manager = prepared(new ParallelAssetManager().hotReload(reloaded::add));
    String atlas = pack.path("1.atlas").toString();
    manager.load(atlas, TextureAtlas.class);
    manager.finishLoading();
    Texture page = manager.get(atlas, TextureAtlas.class).getTextures().first();

    pack.png("1.png", 32, Pack.GREEN);
    pack.text("1.atlas", "1.png\nsize: 4, 4\nrenamed\n  bounds: 0, 0, 2, 2\n");
    InWindow.frames(() -> manager.update() && reloaded.size() >= 2);

    assertThat(page.getWidth()).isEqualTo(32);
    assertThat(describe(manager.get(atlas))).isEqualTo("renamed");
    assertThat(manager.getReferenceCount(atlas)).isOne();
    manager.dispose();
  }
}
