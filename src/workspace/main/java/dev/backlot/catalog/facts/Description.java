package dev.backlot.catalog.facts;

import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.Texture;
import dev.backlot.format.TexturedModel;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of an asset so far. {@link Field} reads it.
 *
 * @param maps the textures that loading it takes, itself if it is one
 */
public record Description(long fileBytes, @Nullable Facts facts, @Nullable List<MapSize> maps) {
  public static Description of(TexturedModel content) {
    Model model = content.model();
    return new Description(
        0,
        new Facts.OfModel(
            "",
            model.facts(),
            ModelContents.of(model, 0),
            model.clips().stream().map(Clip::name).toList(),
            List.of(),
            List.of()),
        content.readyTextures().map(texture -> MapSize.of("", texture)).toList());
  }

  public static Description of(Texture texture) {
    return new Description(
        0,
        new Facts.OfTexture("", texture.facts(), texture.bytesAtFullSize(), List.of()),
        List.of(MapSize.of("", texture)));
  }

  long bytesOnDisk() {
    return fileBytes + (facts instanceof Facts.OfModel model ? model.contents().sideBytes() : 0);
  }

  @Nullable Long memory() {
    return maps == null
        ? null
        : maps.stream().mapToLong(MapSize::bytes).sum()
            + (facts instanceof Facts.OfModel model ? model.contents().bytes() : 0);
  }

  @Nullable Integer largestMap() {
    return maps == null
        ? null
        : maps.stream().mapToInt(map -> Math.max(map.width(), map.height())).max().orElse(0);
  }

  @Nullable Double texelDensity() {
    OptionalDouble density =
        facts instanceof Facts.OfModel model && model.contents().isGeometry() && maps != null
            ? model.contents().texelDensity(maps, model.references())
            : OptionalDouble.empty();
    return density.isPresent() ? density.getAsDouble() : null;
  }
}
