import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import java.nio.file.Files;
import java.nio.file.Path;

/** A program that has the loader and nothing else. */
class LoaderOnly {
  public static void main(String[] args) throws Exception {
    try (Assets assets = Assets.builder().build()) {
      AssetType<String> texts =
          assets.register(
              "text",
              context -> {
                String text = Files.readString(context.file());
                return () -> text;
              });
      try (Handle<String> licence = assets.loadNow(texts.file(Path.of(args[0])), "game")) {
        if (!licence.get().contains("MIT")) {
          throw new AssertionError(licence.get());
        }
      }
    }
  }
}
