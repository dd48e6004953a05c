package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.format.Storage;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import dev.backlot.takeout.image.Bitmap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntBinaryOperator;

/** A model's images: as they are where glTF can hold them, and else as PNG. */
final class GlbImages {
  private final GlbDocument document;
  private final Export.Tools tools;
  private final List<TextureLink> links;
  private final List<Optional<Path>> files;
  private final Set<Integer> greenDown;
  private final Map<List<Object>, OptionalInt> written = new HashMap<>();
  private final Map<Integer, Optional<TextureFacts>> readable = new HashMap<>();

  private interface Maker {
    byte[] make() throws IOException;
  }

  GlbImages(
      GlbDocument document,
      Export.Tools tools,
      List<TextureLink> links,
      List<Optional<Path>> files,
      Set<Integer> greenDown) {
    this.greenDown = greenDown;
    this.document = document;
    this.tools = tools;
    this.links = links;
    this.files = files;
  }

  /** Warns of one that is there and cannot be read. */
  boolean isReadable(int texture) {
    return facts(texture).isPresent();
  }

  private Optional<TextureFacts> facts(int texture) {
    return readable.computeIfAbsent(
        texture,
        key ->
            files
                .get(texture)
                .flatMap(
                    file -> {
                      Facts facts = tools.facts().read(file, AssetKind.TEXTURE);
                      if (facts instanceof Facts.Failed failed) {
                        warn(texture, failed.reason() + " It is left out.");
                      }
                      return facts instanceof Facts.OfTexture image
                          ? Optional.of(image.texture())
                          : Optional.empty();
                    }));
  }

  int plain(int texture, boolean srgb) throws IOException {
    TextureFacts facts = facts(texture).orElseThrow();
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
          if (greenDown.contains(texture)) {
            return withGreenUp(texture);
          } else if (untouched) {
            try (InputStream in = Location.open(file)) {
              return in.readAllBytes();
            }
          }
          Export.Converted known = tools.converted(file, srgb);
          known.warnings().forEach(warning -> warn(texture, warning));
          return known.png().array();
        });
  }

  /** Takes -1 for no colour. glTF has opacity in the colour's alpha. */
  int withOpacity(int colour, int opacity) throws IOException {
    return image(
        colour < 0 ? opacity : colour,
        List.of("opacity", colour, opacity),
        () -> {
          try (Bitmap mask = read(opacity, false);
              Bitmap base = colour < 0 ? white() : read(colour, true)) {
            int width = Math.max(mask.width(), base.width());
            int height = Math.max(mask.height(), base.height());
            IntBinaryOperator own = base.channel(Bitmap.ALPHA, width, height);
            IntBinaryOperator given =
                mask.channel(mask.alpha() ? Bitmap.ALPHA : Bitmap.RED, width, height);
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

  /** Takes -1 for either that there is none of. glTF has both in one image. */
  int metallicRoughness(int metallic, int roughness) throws IOException {
    return image(
        Math.max(metallic, roughness),
        List.of("surface", metallic, roughness),
        () -> {
          try (Bitmap metal = metallic < 0 ? white() : read(metallic, false);
              Bitmap rough = roughness < 0 ? white() : read(roughness, false)) {
            int width = Math.max(metal.width(), rough.width());
            int height = Math.max(metal.height(), rough.height());
            return Bitmap.png(
                width,
                height,
                false,
                List.of(
                    (x, y) -> Bitmap.FULL,
                    rough.channel(Bitmap.RED, width, height),
                    metal.channel(Bitmap.RED, width, height)));
          }
        });
  }

  private byte[] withGreenUp(int texture) throws IOException {
    try (Bitmap map = read(texture, false)) {
      IntBinaryOperator green = map.channel(Bitmap.GREEN, map.width(), map.height());
      return Bitmap.png(
          map.width(),
          map.height(),
          false,
          List.of(
              map.channel(Bitmap.RED, map.width(), map.height()),
              (x, y) -> Bitmap.FULL - green.applyAsInt(x, y),
              map.channel(Bitmap.BLUE, map.width(), map.height())));
    }
  }

  private static Bitmap white() {
    return new Bitmap(1, 1, false, true, false, (x, y, channel) -> Bitmap.FULL, new Storage());
  }

  private Bitmap read(int texture, boolean srgb) throws IOException {
    return tools
        .bitmaps()
        .read(
            files.get(texture).orElseThrow(),
            tools.maxSize(),
            srgb,
            warning -> warn(texture, warning));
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
