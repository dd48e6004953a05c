import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.ModelTexture;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.lwjgl.Version;

/** A game with the runtime, LWJGL 3.3.3 and no Gson, whose workers run on other jars. */
class OwnLwjgl {
  public static void main(String[] args) throws Exception {
    if (!Version.getVersion().startsWith("3.3.3")) {
      throw new AssertionError(Version.getVersion());
    }
    System.setProperty("org.lwjgl.librarypath", "the game's own natives");
    List<Path> jars = Stream.of(args[2].split(File.pathSeparator)).map(Path::of).toList();
    load(Path.of(args[0]), ResourceCompiler.builder().installation(Path.of(args[1])));
    load(Path.of(args[0]), ResourceCompiler.builder().workerClassPath(jars));
  }

  private static void load(Path model, ResourceCompiler.Builder builder) throws Exception {
    Path cache = Files.createTempDirectory(Path.of(""), "cache");
    try (ResourceCompiler compiler = builder.cacheFolder(cache).build();
        Assets assets = Assets.builder().build();
        Handle<LoadedModel> loaded =
            assets.loadNow(Content.register(assets, compiler).model(model), "game")) {
      while (assets.pending() > 0) {
        assets.pump(Duration.ofMillis(4));
      }
      ModelTexture texture = loaded.get().textures().get(0);
      if (texture.state() != ModelTexture.State.READY) {
        throw new AssertionError(texture.error());
      }
    }
  }
}
