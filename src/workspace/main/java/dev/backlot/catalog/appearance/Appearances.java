package dev.backlot.catalog.appearance;

import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.catalog.facts.SourceCache;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Finds what assets look like, from the small versions that their thumbnails are drawn from, and
 * keeps that in the cache. Safe for any thread; it reads the disk.
 */
public final class Appearances {
  private final HostCompiler compiler;
  private final SourceCache<Appearance> cards;

  public Appearances(HostCompiler compiler) {
    this.compiler = compiler;
    // Raise the number when an asset would be described differently.
    cards = new SourceCache<>(compiler, "appearance-3", Appearance.class);
  }

  /** Compiles the file unless its appearance is known. That of a file which fails is unknown. */
  public Appearance of(Path file) {
    return AssetKind.of(file, compiler)
        .map(kind -> cards.find(file).orElseGet(() -> measure(file, kind)))
        .orElse(new Appearance.Unknown());
  }

  private Appearance measure(Path file, AssetKind kind) {
    try (OpenAssets open = new OpenAssets(compiler, FactCache.SMALL_TEXTURE)) {
      Appearance appearance =
          kind == AssetKind.MODEL
              ? SixViews.of(open.model(file).textured())
              : PicturePrint.of(open.texture(file).data());
      open.inputs().ifPresent(inputs -> cards.put(file, inputs, appearance));
      return appearance;
    } catch (IOException e) {
      // Its facts say why.
      return new Appearance.Unknown();
    }
  }
}
