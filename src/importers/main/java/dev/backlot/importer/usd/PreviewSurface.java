package dev.backlot.importer.usd;

import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.usd.stage.Stage;
import java.io.IOException;
import java.util.EnumMap;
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

  /** The name of the primvar that gives its colour; or empty. */
  final String colours;

  PreviewSurface(String name, ShaderInput shader, Stage stage, UvTextures textures, Notes notes)
      throws IOException {
    this.stage = stage;
    this.textures = textures;
    this.notes = notes;
    this.shader = shader;
    material = new Material.Builder(name);
    ShaderInput diffuse = shader.input(stage, "diffuseColor");
    colours = diffuse.input(stage, "varname").value().text("");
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

  /** Returns it for a mesh that has these sets of UVs. */
  Material on(List<String> sets, boolean hasColours) {
    return material
        .build()
        .edit(
            copy -> {
              copy.textures.replaceAll(
                  (slot, map) -> map.withUvSet(sets.indexOf(uvs.get(slot)) == 1 ? 1 : 0));
              copy.baseColour =
                  hasColours ? new Vec4(Vec3.ONE, copy.baseColour.w()) : copy.baseColour;
            });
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
    if (!input.id().matches("|UsdUVTexture|UsdPrimvarReader_.*")) {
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
    double most = slot == Slot.EMISSIVE ? Double.MAX_VALUE : 1;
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
    ShaderInput diffuse = shader.input(stage, "diffuseColor");
    double threshold = shader.input(stage, "opacityThreshold").numbers(0)[0];
    boolean inColour =
        input.output().equals("a")
            && !input.input(stage, "file").value().text("").isEmpty()
            && input
                .input(stage, "file")
                .value()
                .text("")
                .equals(diffuse.input(stage, "file").value().text(""));
    // A base colour's alpha counts anyway.
    double opacity =
        inColour
            ? within(input.input(stage, "scale").numbers(1, 1, 1, 1)[3], 1)
            : number("opacity", Slot.OPACITY, 1);
    if (inColour || opacity < 1 || material.textures.containsKey(Slot.OPACITY)) {
      material.alpha = threshold > 0 ? Material.Alpha.MASK : Material.Alpha.BLEND;
      material.alphaCutoff = threshold > 0 ? threshold : material.alphaCutoff;
    }
    return opacity;
  }
}
