package dev.backlot.game;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.FileHandleResolver;
import com.badlogic.gdx.assets.loaders.ModelLoader;
import com.badlogic.gdx.assets.loaders.resolvers.InternalFileHandleResolver;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.loader.G3dModelLoader;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.UBJsonReader;
import dev.backlot.asset.Handle;
import dev.backlot.base.Disk;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.manager.ParallelAssetManager;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One side of {@code scripts/bench game}, in a process of its own. */
public final class LevelRace {
  private static final int BUDGET_MILLIS = 12;
  private static final long FRAME_NANOS = 16_666_667;

  private LevelRace() {}

  /**
   * Takes "convert", "backlot", "subclass" or "libgdx", the compiled folder, and the folder of
   * libGDX's files.
   */
  public static void main(String[] arguments) {
    Path compiled = Path.of(arguments[1]);
    Path own = Path.of(arguments[2]);
    List<String> names = new ArrayList<>();
    Disk.walk(
        compiled,
        (file, attributes) -> {
          if (file.toString().endsWith(".blmodel")) {
            names.add(Disk.relative(compiled, file));
          }
        });
    InWindow.run(
        false,
        () -> {
          switch (arguments[0]) {
            case "convert" -> convert(compiled, names, own);
            case "backlot" -> backlot(compiled, names);
            case "subclass" -> libgdx(own, names.size(), ParallelAssetManager::new);
            default -> libgdx(own, names.size(), AssetManager::new);
          }
        });
  }

  private static void convert(Path compiled, List<String> names, Path own) throws IOException {
    GdxAssets assets = GdxAssets.compiled(compiled.toString()).keepVertices();
    List<Handle<Model>> models = names.stream().map(assets::model).map(assets::load).toList();
    InWindow.frames(assets::update);
    G3dbWriter writer = new G3dbWriter(own);
    for (int i = 0; i < models.size(); i++) {
      writer.write(models.get(i).get(), i + ".g3db");
    }
  }

  private static void backlot(Path compiled, List<String> names) {
    long start = System.nanoTime();
    GdxAssets assets = GdxAssets.compiled(compiled.toString());
    List<Handle<Model>> models = names.stream().map(assets::model).map(assets::load).toList();
    race(
        start,
        () -> assets.update(Duration.ofMillis(BUDGET_MILLIS)),
        () -> models.stream().map(model -> model.ready().orElseThrow()).toList());
  }

  private static void libgdx(
      Path own, int count, Function<FileHandleResolver, AssetManager> maker) {
    long start = System.nanoTime();
    AssetManager assets = maker.apply(new InternalFileHandleResolver());
    assets.load("ui/skin.json", Skin.class);
    assets.load("com/badlogic/gdx/utils/lsans-15.fnt", BitmapFont.class);
    // libGDX's own writer uses the later form of UBJSON.
    UBJsonReader reader = new UBJsonReader();
    reader.oldFormat = false;
    assets.setLoader(
        Model.class, ".g3db", new G3dModelLoader(reader, assets.getFileHandleResolver()));
    ModelLoader.ModelParameters withMips = new ModelLoader.ModelParameters();
    withMips.textureParameter.genMipMaps = true;
    withMips.textureParameter.minFilter = Texture.TextureFilter.MipMapLinearLinear;
    List<String> files =
        IntStream.range(0, count).mapToObj(i -> own.resolve(i + ".g3db").toString()).toList();
    files.forEach(file -> assets.load(new AssetDescriptor<>(file, Model.class, withMips)));
    race(
        start,
        () -> assets.update(BUDGET_MILLIS),
        () -> files.stream().map(file -> assets.get(file, Model.class)).toList());
  }

  /**
   * Prints the milliseconds to the first complete frame, and those of the longest loading frame.
   */
  private static void race(long start, BooleanSupplier update, Supplier<List<Model>> level) {
    long longest = 0;
    for (boolean done = false; !done; ) {
      long frame = System.nanoTime();
      done = update.getAsBoolean();
      Gdx.gl.glFinish();
      long took = System.nanoTime() - frame;
      longest = Math.max(longest, took);
      LockSupport.parkNanos(done ? 0 : FRAME_NANOS - took);
    }
    PerspectiveCamera camera = new PerspectiveCamera(50, 4, 3);
    camera.position.set(0, 3, 16);
    camera.update();
    ScreenUtils.clear(Color.SKY, true);
    ModelBatch batch = new ModelBatch();
    batch.begin(camera);
    level.get().forEach(model -> batch.render(new ModelInstance(model)));
    batch.end();
    Gdx.gl.glFinish();
    System.out.println((System.nanoTime() - start) / 1e6 + " " + longest / 1e6);
  }
}
