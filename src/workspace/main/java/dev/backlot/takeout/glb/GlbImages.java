package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.format.Material;
import dev.backlot.format.Storage;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import dev.backlot.format.TexturedModel;
import dev.backlot.takeout.image.Bitmap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model's images: as they are where glTF can hold them, and else as PNG. */
final class GlbImages {
  private final GlbDocument document;
  private final Export.Tools tools;
  private final TexturedModel content;
  private final List<TextureLink> links;
  private final List<Optional<Path>> files;
  private final Map<List<Object>, OptionalInt> written = new HashMap<>();

  private interface Maker {
    byte[] make() throws IOException;
  }

  GlbImages(
      GlbDocument document, Export.Tools tools, TexturedModel content, List<Optional<Path>> files) {
    this.document = document;
    this.tools = tools;
    this.content = content;
    links = content.model().textures();
    this.files = files;
  }

  boolean isReadable(int texture) {
    return content.texture(texture).isPresent();
  }

  int plain(TextureBinding map, Material.Slot slot) throws IOException {
    int texture = map.texture();
    boolean srgb = slot.srgb();
    if (!map.channel().equals(TextureBinding.Channel.USUAL)) {
      return remapped(map, slot);
    }
    TextureFacts facts = content.texture(texture).orElseThrow().facts();
    Path file = files.get(texture).orElseThrow();
    boolean fits =
        tools.maxSize() == 0 || Math.max(facts.width(), facts.height()) <= tools.maxSize();
    // A compiled texture remembers its source's encoding, and browsers do not agree on CMYK.
    boolean untouched =
        fits
            && facts.encoding().matches("(PNG|JPEG)(?!.*CMYK).*")
            && !Disk.extension(file).equals(TextureFile.EXTENSION);
    if (facts.faces() > 1) {
      warn(texture, "glTF has no cube maps, so it is laid out flat.");
    }
    return image(
        texture,
        List.of(texture),
        () -> {
          if (untouched) {
            try (InputStream in = Location.open(file)) {
              return in.readAllBytes();
            }
          }
          Export.Converted known = tools.converted(file, srgb);
          known.warnings().forEach(warning -> warn(texture, warning));
          return known.png().array();
        });
  }

  /** glTF has opacity in the colour's alpha. */
  int withOpacity(@Nullable TextureBinding colour, TextureBinding opacity) throws IOException {
    return image(
        (colour == null ? opacity : colour).texture(),
        List.of("opacity", key(colour), key(opacity)),
        () -> {
          try (Bitmap mask = read(opacity, false);
              Bitmap base = read(colour, true)) {
            int width = Math.max(mask.width(), base.width());
            int height = Math.max(mask.height(), base.height());
            IntBinaryOperator own = base.channel(Bitmap.ALPHA, width, height);
            IntBinaryOperator given =
                number(mask, opacity, mask.alpha() ? Bitmap.ALPHA : Bitmap.RED, width, height);
            return Bitmap.png(
                width,
                height,
                false,
                List.of(
                    base.channel(Bitmap.RED, width, height),
                    base.channel(Bitmap.GREEN, width, height),
                    base.channel(Bitmap.BLUE, width, height),
                    (x, y) ->
                        (int)
                            ((long) own.applyAsInt(x, y) * given.applyAsInt(x, y) / Bitmap.FULL)));
          }
        });
  }

  /** glTF has both in one image. */
  int metallicRoughness(@Nullable TextureBinding metallic, @Nullable TextureBinding roughness)
      throws IOException {
    return image(
        Objects.requireNonNull(roughness == null ? metallic : roughness).texture(),
        List.of("surface", key(metallic), key(roughness)),
        () -> {
          try (Bitmap metal = read(metallic, false);
              Bitmap rough = read(roughness, false)) {
            int width = Math.max(metal.width(), rough.width());
            int height = Math.max(metal.height(), rough.height());
            return Bitmap.png(
                width,
                height,
                false,
                List.of(
                    (x, y) -> Bitmap.FULL,
                    number(rough, roughness, Bitmap.RED, width, height),
                    number(metal, metallic, Bitmap.RED, width, height)));
          }
        });
  }

  /** Bakes the change of one channel: where it is in a normal map, and else into all three. */
  private int remapped(TextureBinding binding, Material.Slot slot) throws IOException {
    return image(
        binding.texture(),
        List.of(slot, key(binding)),
        () -> {
          try (Bitmap map = read(binding, false)) {
            return Bitmap.png(
                map.width(),
                map.height(),
                false,
                IntStream.range(0, 3)
                    .mapToObj(
                        i ->
                            slot.isNormal() && i != binding.channel().index()
                                ? map.channel(i, map.width(), map.height())
                                : number(map, binding, i, map.width(), map.height()))
                    .toList());
          }
        });
  }

  private static List<Object> key(@Nullable TextureBinding map) {
    return map == null ? List.of() : List.of(map.texture(), map.channel());
  }

  private static IntBinaryOperator number(
      Bitmap image, @Nullable TextureBinding map, int usual, int width, int height) {
    TextureBinding.Channel own = map == null ? TextureBinding.Channel.USUAL : map.channel();
    IntBinaryOperator stored = image.channel(own.index() < 0 ? usual : own.index(), width, height);
    return (x, y) ->
        (int)
            Math.max(
                0,
                Math.min(
                    Bitmap.FULL, stored.applyAsInt(x, y) * own.scale() + Bitmap.FULL * own.bias()));
  }

  private static Bitmap white() {
    return new Bitmap(1, 1, false, true, false, (x, y, channel) -> Bitmap.FULL, new Storage());
  }

  private Bitmap read(@Nullable TextureBinding map, boolean srgb) throws IOException {
    return map == null
        ? white()
        : tools
            .bitmaps()
            .read(
                files.get(map.texture()).orElseThrow(),
                tools.maxSize(),
                srgb,
                warning -> warn(map.texture(), warning));
  }

  private int image(int namedAfter, List<Object> key, Maker maker) throws IOException {
    if (!written.containsKey(key)) {
      byte[] bytes = maker.make();
      written.put(
          key,
          OptionalInt.of(
              document.add(
                  "images",
                  object(
                      "name",
                      links
                          .get(namedAfter)
                          .name()
                          .replaceAll("^.*[/\\\\]|\\.[A-Za-z]\\w{2,3}$", ""),
                      "mimeType",
                      bytes[0] == (byte) 0xFF ? "image/jpeg" : "image/png",
                      "bufferView",
                      document.view(ByteBuffer.wrap(bytes), GlbDocument.NO_TARGET)))));
    }
    return written.get(key).getAsInt();
  }

  private void warn(int texture, String warning) {
    document.warnings.add(links.get(texture).name() + ": " + warning);
  }
}
