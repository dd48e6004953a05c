package dev.backlot.importer.usd;

import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.usd.stage.Stage;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A material as its UsdPreviewSurface shader has it, before it is put on a mesh. */
final class PreviewSurface {
  private final Stage stage;
  private final UvTextures textures;
  private final Notes notes;
  private final ShaderInput shader;
  private final Material.Builder material;

  /** The name of the primvar that places each texture; or empty. */
  final Map<Slot, String> uvs = new EnumMap<>(Slot.class);

  /** The name of the primvar that each input reads, by the input's. */
  private final Map<String, String> primvars = new HashMap<>();

  PreviewSurface(String name, ShaderInput shader, Stage stage, UvTextures textures, Notes notes)
      throws IOException {
    this.stage = stage;
    this.textures = textures;
    this.notes = notes;
    this.shader = shader;
    material = new Material.Builder(name);

    material.baseColour = new Vec4(colour("diffuseColor", Slot.BASE_COLOUR, 0.18), opacity());
    material.emissive = colour("emissiveColor", Slot.EMISSIVE, 0);
    material.roughness = number("roughness", Slot.ROUGHNESS, 0.5);
    number("occlusion", Slot.OCCLUSION, 1);
    map("normal", Slot.NORMAL);
    if (shader.input(stage, "useSpecularWorkflow").numbers(0)[0] != 0) {
      material.shading = Material.Shading.SPECULAR_GLOSSINESS;
      material.specular = colour("specularColor", Slot.SPECULAR_GLOSSINESS, 0);
    }
    material.metallic = number("metallic", Slot.METALLIC, 0);
    double coat = number("clearcoat", Slot.CLEARCOAT, 0);
    material.layers =
        Layers.NONE
            .with(Layers.Term.IOR, Math.max(1, shader.input(stage, "ior").numbers(1.5)[0]))
            .with(Layers.Term.CLEARCOAT, coat)
            .with(
                Layers.Term.CLEARCOAT_ROUGHNESS,
                coat > 0 ? number("clearcoatRoughness", Slot.CLEARCOAT_ROUGHNESS, 0.01) : 0);
    if (shader.input(stage, "displacement").id().equals("UsdUVTexture")) {
      notes.notRead("displacement");
    }
  }

  /** Returns the primvar of a mesh that feeds an input, if it has so many numbers to a value. */
  Primvar primvar(String input, Inherited own, int width) {
    Primvar found = own.primvar(primvars.getOrDefault(input, ""));
    return found.hasNumbers() && found.width() >= width ? found : Primvar.NONE;
  }

  /**
   * Returns it for a mesh that has these sets of UVs. Its colours and opacities are the vertices'.
   */
  Material on(List<String> sets, Inherited own) {
    if (uvs.values().stream().anyMatch(name -> sets.indexOf(name) > 1)) {
      notes.notRead("a third set of UVs, which only an export keeps");
    }
    return material
        .build()
        .edit(
            copy -> {
              copy.textures.replaceAll(
                  (slot, map) -> map.withUvSet(Math.max(0, sets.indexOf(uvs.get(slot)))));
              primvars.keySet().forEach(input -> feed(copy, input, own));
            });
  }

  private void feed(Material.Builder copy, String input, Inherited own) {
    Primvar primvar = primvar(input, own, input.endsWith("Color") ? 3 : 1);
    if (!primvar.hasNumbers()) {
      return;
    }
    float[] value = primvar.flattened(primvar.width());
    switch (primvar.isConstant() || input.equals("diffuseColor") || input.equals("opacity")
        ? input
        : "") {
      case "diffuseColor" -> copy.baseColour = new Vec4(Vec3.ONE, copy.baseColour.w());
      case "opacity" -> {
        copy.baseColour = new Vec4(copy.baseColour.xyz(), 1);
        makeTranslucent(copy);
      }
      case "emissiveColor" ->
          copy.emissive = within(new Vec3(value[0], value[1], value[2]), Double.MAX_VALUE);
      case "roughness" -> copy.roughness = within(value[0], 1);
      case "metallic" -> copy.metallic = within(value[0], 1);
      default -> notes.notRead("the primvar that gives " + input);
    }
  }

  private Optional<UvTextures.Use> map(String input, Slot slot) throws IOException {
    Optional<UvTextures.Use> use = textures.read(shader.input(stage, input), slot);
    use.ifPresent(
        found -> {
          material.textures.put(slot, found.binding());
          uvs.put(slot, found.uvs());
        });
    return use;
  }

  /** A shader that has nothing to read gives its fallback. */
  private double[] constant(String name, double... usual) {
    ShaderInput input = shader.input(stage, name);
    if (input.id().startsWith("UsdPrimvarReader_")) {
      primvars.put(name, input.input(stage, "varname").value().text(""));
    } else if (!input.id().matches("|UsdUVTexture")) {
      notes.notRead(
          input.id().startsWith("ND_") ? "MaterialX" : "shaders other than the preview's");
    }
    return input.input(stage, "fallback").numbers(input.numbers(usual));
  }

  private Vec3 colour(String input, Slot slot, double usual) throws IOException {
    Vec3 colour =
        map(input, slot)
            .map(use -> use.factor().xyz())
            .orElseGet(() -> Motion.vector(constant(input, usual, usual, usual), Vec3.ZERO));
    return within(colour, slot == Slot.EMISSIVE ? Double.MAX_VALUE : 1);
  }

  private static Vec3 within(Vec3 colour, double most) {
    return new Vec3(within(colour.x(), most), within(colour.y(), most), within(colour.z(), most));
  }

  private double number(String input, Slot slot, double usual) throws IOException {
    return map(input, slot).isPresent() ? 1 : within(constant(input, usual)[0], 1);
  }

  private static double within(double value, double most) {
    return Math.max(0, Math.min(most, value));
  }

  private double opacity() throws IOException {
    ShaderInput input = shader.input(stage, "opacity");
    boolean inColour = isOpacityInColour();
    double scale = input.input(stage, "scale").numbers(1, 1, 1, 1)[3];
    double bias = input.input(stage, "bias").numbers(0, 0, 0, 0)[3];
    double opacity = inColour ? 1 : number("opacity", Slot.OPACITY, 1);
    if (inColour || opacity < 1 || material.textures.containsKey(Slot.OPACITY)) {
      makeTranslucent(material);
    }
    if (inColour && bias == 0) {
      return within(scale, 1);
    } else if (inColour) {
      changeAlpha(material, scale, bias);
    }
    return opacity;
  }

  /** The base colour's alpha counts only if it is connected. */
  private void makeTranslucent(Material.Builder target) {
    double threshold = shader.input(stage, "opacityThreshold").numbers(0)[0];
    target.alpha = threshold > 0 ? Material.Alpha.MASK : Material.Alpha.BLEND;
    target.alphaCutoff = threshold > 0 ? threshold : target.alphaCutoff;
    if (!isOpacityInColour()) {
      changeAlpha(target, 0, 1);
    }
  }

  private static void changeAlpha(Material.Builder target, double scale, double bias) {
    target.textures.computeIfPresent(
        Slot.BASE_COLOUR,
        (slot, map) ->
            map.with(new TextureBinding.Channel(3, scale, bias, map.channel().otherSpace())));
  }

  private boolean isOpacityInColour() {
    ShaderInput opacity = shader.input(stage, "opacity");
    String file = opacity.input(stage, "file").value().text("");
    return opacity.output().equals("a")
        && !file.isEmpty()
        && file.equals(shader.input(stage, "diffuseColor").input(stage, "file").value().text(""));
  }
}
