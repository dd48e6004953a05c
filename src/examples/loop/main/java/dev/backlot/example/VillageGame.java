package dev.backlot.example;

import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadGroup;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.LoadedTexture;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;

/** A game loop with no window: it loads a level from the demo folder, and "draws" in words. */
public final class VillageGame {
  private static final Duration LOADING_BUDGET = Duration.ofMillis(4);
  private static final long FRAME_MILLIS = 16;

  private VillageGame() {}

  public static void main(String[] arguments) throws InterruptedException {
    try (ResourceCompiler compiler = ResourceCompiler.builder().build()) {
      play(Path.of(arguments.length == 0 ? "assets" : arguments[0]), compiler, System.out);
    }
  }

  static void play(Path folder, ResourceCompiler compiler, PrintStream screen)
      throws InterruptedException {
    try (Assets assets = Assets.builder().workers(2).build()) {
      Content content = Content.register(assets, compiler);
      AssetType<Palette> palettes = assets.register("palette", new PaletteLoader(content), "mtl");

      var skyId = content.texture(folder.resolve("sky/skybox.dds"));
      var atlasId = content.texture(folder.resolve("props/atlas.png"));
      var houseId = content.model(folder.resolve("buildings/house.obj"));
      var paletteId = palettes.file(folder.resolve("props/props.mtl"));

      try (LoadGroup level =
              assets
                  .group("village")
                  .add(skyId, atlasId, houseId, paletteId)
                  .onDone(group -> screen.println("Level loaded. Failures: " + group.failures()))
                  .submit();
          Handle<LoadedModel> ground =
              assets.adopt(content.models(), new LoadedModel(Ground.square(20)), "terrain")) {
        Handle<LoadedTexture> sky = level.member(skyId).orElseThrow();
        Handle<LoadedModel> house = level.member(houseId).orElseThrow();

        boolean loading = true;
        while (loading) {
          // The house's textures stream in after the house, and so after the group is done.
          loading = !level.isDone() || assets.pending() > 0;
          screen.println(draw(level.progress(), sky.get(), house.get(), ground.get()));
          assets.pump(LOADING_BUDGET);
          Thread.sleep(FRAME_MILLIS);
        }
        assets.find(paletteId).ifPresent(p -> screen.println("Palette: " + p.materials()));
      }

      while (assets.pump(LOADING_BUDGET)) {
        screen.println("Freeing the level");
      }
      screen.println(
          assets.snapshot().size() + " assets and " + assets.bytes() + " bytes are left.");
    }
  }

  private static String draw(
      double progress, LoadedTexture sky, LoadedModel house, LoadedModel ground) {
    long textures = house.textures().stream().filter(map -> map.texture().isPresent()).count();
    return "%3d%%  sky: %d faces  house: %d triangles, %d textures  ground: %d triangles"
        .formatted(
            (int) (progress * 100),
            sky.data().facts().faces(),
            house.data().facts().triangles(),
            textures,
            ground.data().facts().triangles());
  }
}
