package dev.backlot.example;

import dev.backlot.asset.Dependency;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedTexture;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Loads a {@link Palette}, which fails if one of its textures does. */
record PaletteLoader(Content content) implements Loader<Palette> {
  @Override
  public Staged<Palette> read(LoadContext<Palette> context) throws Exception {
    // On a worker.
    context.progress("parsing", 0);
    List<String> materials = new ArrayList<>();
    List<Dependency<LoadedTexture>> textures = new ArrayList<>();
    for (String line : Files.readAllLines(context.file())) {
      if (line.startsWith("newmtl ")) {
        materials.add(line.substring(7));
      } else if (line.startsWith("map_Kd ")) {
        textures.add(context.need(content.textures(), line.substring(7)));
      }
    }
    return () -> {
      // On the main thread, once every texture has loaded or failed.
      for (Dependency<LoadedTexture> texture : textures) {
        texture.require();
      }
      return new Palette(materials, textures);
    };
  }
}
