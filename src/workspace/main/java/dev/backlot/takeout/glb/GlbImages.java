package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.base.Srgb;
import dev.backlot.format.Material;
import dev.backlot.format.Storage;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import dev.backlot.format.TexturedModel;
import dev.backlot.takeout.image.Bitmap;
import dev.backlot.takeout.image.ImageForm;
import dev.backlot.takeout.image.ImageWriting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model's images. Maps that glTF has in one image are joined. */
final class GlbImages {
  private final GlbDocument document;
  private final Glb glb;
  private final Glb.Images choices;
  private final Exportable source;
  private final TexturedModel content;
  private final List<TextureLink> links;
  private final Map<List<Object>, OptionalInt> written = new HashMap<>();

  private interface Maker {
    byte[] make() throws IOException;
  }

  GlbImages(GlbDocument document, Glb glb, Exportable source, Glb.Images choices) {
    this.document = document;
    this.glb = glb;
    this.source = source;
    this.choices = choices;
    content = source.content();
    links = content.model().textures();
  }

  /** Returns the glTF texture that shows an image. */
  JsonObject texture(int sampler, int image) {
    JsonObject texture = object("sampler", sampler);
    String type = document.get("images", image).get("mimeType").getAsString();
    String extension =
        type.endsWith("webp")
            ? "EXT_texture_webp"
            : type.endsWith("ktx2") ? "KHR_texture_basisu" : null;
    if (extension != null) {
      document.require(extension);
    }
    (extension == null ? texture : document.extension(texture, extension))
        .addProperty("source", image);
    return texture;
  }

  private byte[] joined(
      TextureBinding leading, boolean srgb, int width, int height, List<IntBinaryOperator> channels)
      throws IOException {
    ImageWriting how = choices.of(leading.texture());
    return how.form().encode(Bitmap.of(width, height, channels), srgb, how.quality());
  }

  boolean isReadable(int texture) {
    return content.texture(texture).isPresent();
  }

  int plain(TextureBinding map, Material.Slot slot) throws IOException {
    int texture = map.texture();
    boolean srgb = slot.srgb();
    TextureBinding.Channel channel = map.channel();
    boolean staysOpaque =
        slot == Material.Slot.BASE_COLOUR
            && !channel.otherSpace()
            && channel.scale() + channel.bias() == 1
            && !content.texture(texture).orElseThrow().facts().alpha();
    if (!channel.equals(TextureBinding.Channel.USUAL) && !staysOpaque) {
      return remapped(map, slot);
    }
    if (content.texture(texture).orElseThrow().facts().faces() > 1) {
      warn(texture, "glTF has no cube maps, so it is laid out flat.");
    }
    byte[] made = choices.made(texture).orElse(null);
    return image(
        texture,
        List.of(texture),
        () ->
            made != null
                ? made
                : glb.converted(
                    source, texture, srgb, choices.of(texture), warning -> warn(texture, warning)));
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
            IntBinaryOperator own = colour(base, colour, Bitmap.ALPHA, width, height);
            IntBinaryOperator given =
                number(mask, opacity, mask.alpha() ? Bitmap.ALPHA : Bitmap.RED, width, height);
            return joined(
                colour == null ? opacity : colour,
                true,
                width,
                height,
                List.of(
                    colour(base, colour, Bitmap.RED, width, height),
                    colour(base, colour, Bitmap.GREEN, width, height),
                    colour(base, colour, Bitmap.BLUE, width, height),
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
            return joined(
                Objects.requireNonNull(roughness == null ? metallic : roughness),
                false,
                width,
                height,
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
            return joined(
                binding,
                slot.srgb(),
                map.width(),
                map.height(),
                IntStream.range(
                        0,
                        slot.srgb() && (map.alpha() || binding.channel().index() == Bitmap.ALPHA)
                            ? 4
                            : 3)
                    .mapToObj(
                        i ->
                            slot.isNormal() && i != binding.channel().index()
                                ? map.channel(i, map.width(), map.height())
                                : slot == Material.Slot.BASE_COLOUR
                                    ? colour(map, binding, i, map.width(), map.height())
                                    : number(map, binding, i, map.width(), map.height()))
                    .toList());
          }
        });
  }

  private static List<Object> key(@Nullable TextureBinding map) {
    return map == null ? List.of() : List.of(map.texture(), map.channel());
  }

  /** A base colour's binding changes only its alpha. */
  private static IntBinaryOperator colour(
      Bitmap image, @Nullable TextureBinding map, int index, int width, int height) {
    TextureBinding own =
        map == null || index == Bitmap.ALPHA
            ? map
            : map.with(new TextureBinding.Channel(-1, 1, 0, map.channel().otherSpace()));
    return number(image, own, index, width, height);
  }

  private static IntBinaryOperator number(
      Bitmap image, @Nullable TextureBinding map, int usual, int width, int height) {
    TextureBinding.Channel own = map == null ? TextureBinding.Channel.USUAL : map.channel();
    int index = own.index() < 0 ? usual : own.index();
    IntBinaryOperator given = image.channel(index, width, height);
    // glTF has colours in sRGB, and a channel that is singled out is a linear number.
    DoubleUnaryOperator space = own.index() < 0 ? Srgb::fromLinear : Srgb::toLinear;
    IntBinaryOperator stored =
        own.otherSpace() && index != Bitmap.ALPHA
            ? (x, y) ->
                (int)
                    (Bitmap.FULL
                        * space.applyAsDouble((double) given.applyAsInt(x, y) / Bitmap.FULL))
            : given;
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
        : glb.bitmaps.read(
            source.files().get(map.texture()).orElseThrow(),
            choices.of(map.texture()).maxSize(),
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
                      ImageForm.of(bytes).mimeType(),
                      "bufferView",
                      document.view(ByteBuffer.wrap(bytes), GlbDocument.NO_TARGET)))));
    }
    return written.get(key).getAsInt();
  }

  private void warn(int texture, String warning) {
    document.warnings.add(links.get(texture).name() + ": " + warning);
  }
}
