package dev.backlot.catalog.entry;

import dev.backlot.catalog.facts.Facts;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.TextureFacts;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;

/** The numbers by which assets are searched, sorted and exported; empty until they are known. */
public final class Measures {
  private Measures() {}

  public static OptionalLong triangles(CatalogEntry entry) {
    return ofModel(entry, ModelFacts::triangles);
  }

  public static OptionalLong vertices(CatalogEntry entry) {
    return ofModel(entry, ModelFacts::vertices);
  }

  public static OptionalLong width(CatalogEntry entry) {
    return ofTexture(entry, TextureFacts::width);
  }

  public static OptionalLong height(CatalogEntry entry) {
    return ofTexture(entry, TextureFacts::height);
  }

  public static OptionalLong pixels(CatalogEntry entry) {
    return ofTexture(entry, facts -> (long) facts.width() * facts.height());
  }

  private static OptionalLong ofModel(CatalogEntry entry, ToLongFunction<ModelFacts> measure) {
    return entry.facts().orElse(null) instanceof Facts.OfModel model
        ? OptionalLong.of(measure.applyAsLong(model.model()))
        : OptionalLong.empty();
  }

  private static OptionalLong ofTexture(CatalogEntry entry, ToLongFunction<TextureFacts> measure) {
    return entry.facts().orElse(null) instanceof Facts.OfTexture texture
        ? OptionalLong.of(measure.applyAsLong(texture.texture()))
        : OptionalLong.empty();
  }
}
