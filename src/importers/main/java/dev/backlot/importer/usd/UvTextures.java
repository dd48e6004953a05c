package dev.backlot.importer.usd;

import dev.backlot.base.TileName;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Channel;
import dev.backlot.format.Vec4;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.usd.stage.Asset;
import dev.backlot.importer.usd.stage.Layer;
import dev.backlot.importer.usd.stage.Property;
import dev.backlot.importer.usd.stage.Stage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.joml.Matrix3x2d;

/** Reads UsdUVTexture shaders. */
final class UvTextures {
  private static final int MOST_TRANSFORMS = 16;
  private static final int LAST_TILE = 1100;

  private final SceneBuilder scene;
  private final Stage stage;
  private final Notes notes;
  private final Map<Asset, Integer> embedded = new HashMap<>();

  /**
   * A texture as a material uses it.
   *
   * @param uvs the name of the primvar that places it; or empty
   * @param factor by which the material multiplies it
   */
  record Use(TextureBinding binding, String uvs, Vec4 factor) {}

  UvTextures(SceneBuilder scene, Stage stage, Notes notes) {
    this.scene = scene;
    this.stage = stage;
    this.notes = notes;
  }

  /** Returns nothing if no texture with a file feeds the input. */
  Optional<Use> read(ShaderInput texture, Slot slot) throws IOException {
    Property file = texture.input(stage, "file").value();
    if (!texture.id().equals("UsdUVTexture") || file.text("").isEmpty()) {
      return Optional.empty();
    }
    String space = texture.input(stage, "sourceColorSpace").value().text("");
    boolean srgb = !slot.isNormal() && (slot.srgb() ? !space.equals("raw") : space.equals("sRGB"));
    ImageUse use = slot.isNormal() ? ImageUse.NORMAL : ImageUse.of(srgb);
    TextureBinding binding =
        TextureBinding.of(link(file.text(""), file.layer().orElseThrow(), use))
            .with(
                new TextureBinding.Sampler(
                    wrap(texture, "wrapS"), wrap(texture, "wrapT"), true, true, true));

    Matrix3x2d place = new Matrix3x2d();
    ShaderInput uvs = texture.input(stage, "st");
    for (int i = 0; i < MOST_TRANSFORMS && uvs.id().equals("UsdTransform2d"); i++) {
      double[] shift = uvs.input(stage, "translation").numbers(0, 0);
      double[] size = uvs.input(stage, "scale").numbers(1, 1);
      place
          .translate(shift[0], shift[1])
          .rotate(Math.toRadians(uvs.input(stage, "rotation").numbers(0)[0]))
          .scale(size[0], size[1]);
      uvs = uvs.input(stage, "in");
    }
    // USD's t runs up, and our v runs down.
    binding =
        binding.with(
            new TextureBinding.UvTransform(
                place.m00,
                0 - place.m10,
                place.m10 + place.m20,
                0 - place.m01,
                place.m11,
                1 - place.m11 - place.m21));

    double[] scale = texture.input(stage, "scale").numbers(1, 1, 1, 1);
    double[] bias = texture.input(stage, "bias").numbers(0, 0, 0, 0);
    Vec4 factor = Vec4.ONE;
    if (slot.isNormal()) {
      binding = normal(binding, scale, bias);
    } else if (slot.srgb()) {
      factor = new Vec4(scale[0], scale[1], scale[2], scale[3]);
      binding = binding.with(new Channel(-1, 1, 0, !srgb));
      if (bias[0] != 0 || bias[1] != 0 || bias[2] != 0) {
        notes.notRead("a colour texture's bias");
      }
    } else {
      int index =
          texture.output().length() == 1 ? Math.max(0, "rgba".indexOf(texture.output())) : 0;
      Channel channel = new Channel(index, scale[index], bias[index], srgb);
      boolean usual = slot != Slot.OPACITY && channel.equals(new Channel(0, 1, 0));
      binding = binding.with(usual ? Channel.USUAL : channel);
    }
    return Optional.of(new Use(binding, uvs.input(stage, "varname").value().text(""), factor));
  }

  /** A scale of 2 and a bias of -1 only unpack a normal, which exporters often leave unsaid. */
  private static TextureBinding normal(TextureBinding binding, double[] scale, double[] bias) {
    return binding
        .withStrength(bias[0] == 0 ? 1 : Math.abs(scale[0]) / 2)
        .with(
            scale[1] < 0
                ? Channel.GREEN_DOWN
                : scale[0] < 0 ? new Channel(0, -1, 1) : Channel.USUAL);
  }

  private TextureBinding.Wrap wrap(ShaderInput texture, String name) {
    return switch (texture.input(stage, name).value().text("")) {
      case "clamp", "black" -> TextureBinding.Wrap.CLAMP;
      case "mirror" -> TextureBinding.Wrap.MIRROR;
      default -> TextureBinding.Wrap.REPEAT;
    };
  }

  private int link(String reference, Layer from, ImageUse use) throws IOException {
    Map<Integer, Integer> tiles = new TreeMap<>();
    TileName name = new TileName(reference);
    int last = TileName.withToken(reference).isPresent() ? LAST_TILE : TileName.FIRST;
    for (int tile = TileName.FIRST; tile <= last; tile++) {
      Asset image = stage.files.packed(name.of(tile), from).orElse(null);
      if (image != null) {
        int id = embedded.computeIfAbsent(image, key -> embedded.size());
        tiles.put(
            tile,
            scene
                .textures()
                .embed(
                    id,
                    image.name(),
                    () -> ByteBuffer.wrap(image.read(scene.job().limits())),
                    use));
      }
    }
    return tiles.isEmpty()
        ? scene.textures().link(reference, from.asset.file(), use)
        : scene.textures().joinTiles(tiles);
  }
}
