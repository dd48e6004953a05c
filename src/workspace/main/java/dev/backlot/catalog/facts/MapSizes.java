package dev.backlot.catalog.facts;

import dev.backlot.base.Disk;
import dev.backlot.content.ModelTexture;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the sizes of models' textures from their facts, for one pass over some models: it asks
 * about each file once. Safe for any thread; it reads the disk, and may compile small versions.
 */
public final class MapSizes {
  private final FactCache facts;
  private final CacheSection<Embedded> embedded;
  private final Map<Path, Optional<MapSize>> linked = new ConcurrentHashMap<>();

  private record Embedded(List<MapSize> maps) {}

  public MapSizes(FactCache facts) {
    this.facts = facts;
    embedded = new CacheSection<>(facts.compiler.cache(), "embedded", Embedded.class);
  }

  /** Leaves out those that are missing or cannot be read. */
  public List<MapSize> of(Path file, Facts.OfModel model) {
    List<MapSize> maps = new ArrayList<>();
    for (Path texture : model.textures()) {
      Optional<MapSize> size =
          Optional.ofNullable(linked.get(texture))
              .orElseGet(() -> size(texture, texture.toString()));
      linked.put(texture, size);
      size.ifPresent(maps::add);
    }
    // A compiled model's embedded images are files beside it, and so among the linked.
    if (model.contents().embeds() && !Disk.extension(file).equals(ModelFile.EXTENSION)) {
      String key = model.fingerprint() + file;
      maps.addAll(embedded.read(key).orElseGet(() -> inside(file, key)).maps());
    }
    return List.copyOf(maps);
  }

  private Embedded inside(Path file, String key) {
    List<MapSize> maps = new ArrayList<>();
    try (OpenAssets open = new OpenAssets(facts.compiler, FactCache.SMALL_TEXTURE)) {
      for (ModelTexture texture : open.model(file).textures()) {
        if (texture.link().origin() == TextureLink.Origin.EMBEDDED) {
          texture
              .texture()
              .ifPresent(image -> maps.add(MapSize.of(file + " " + texture.link().path(), image)));
        }
      }
      if (!Thread.currentThread().isInterrupted()) {
        embedded.write(key, new Embedded(maps));
      }
    } catch (IOException e) {
      // The model's own facts will say so.
    }
    return new Embedded(maps);
  }

  private Optional<MapSize> size(Path image, String id) {
    return facts.read(image, AssetKind.TEXTURE) instanceof Facts.OfTexture texture
        ? Optional.of(MapSize.of(id, texture))
        : Optional.empty();
  }
}
