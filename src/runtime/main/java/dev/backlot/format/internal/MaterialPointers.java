package dev.backlot.format.internal;

import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.util.HashMap;
import java.util.Map;

/** The properties of a material that a track can change, by their paths in glTF. */
public final class MaterialPointers {
  public static final String EMISSIVE = "emissiveFactor";
  public static final String EMISSIVE_STRENGTH =
      "extensions/KHR_materials_emissive_strength/emissiveStrength";
  public static final String TRANSFORM = "/extensions/KHR_texture_transform/";

  private static final String PBR = "pbrMetallicRoughness/";
  private static final String GLOSSY = "extensions/KHR_materials_pbrSpecularGlossiness/";

  private MaterialPointers() {}

  /** Returns how many numbers a property has, or 0 if a track cannot change it. */
  public static int width(Material material, String property) {
    Map<String, Integer> widths = new HashMap<>();
    change(
        material,
        (path, own) -> {
          widths.put(path, own.length);
          return own;
        });
    return widths.getOrDefault(property, 0);
  }

  /**
   * Returns a material with some properties changed. Emission's colour and strength come together,
   * and so do the three parts of a texture's transform, since a material keeps only their product.
   */
  public static Material apply(Material material, Map<String, double[]> values) {
    return change(
        material,
        (path, own) -> {
          double[] value = values.getOrDefault(path, own);
          return value.length == own.length ? value : own;
        });
  }

  private interface Values {
    double[] of(String path, double... own);
  }

  private static Material change(Material own, Values values) {
    boolean glossy = own.shading() == Material.Shading.SPECULAR_GLOSSINESS;
    Vec4 base = own.baseColour();
    double[] colour =
        values.of(
            glossy ? GLOSSY + "diffuseFactor" : PBR + "baseColorFactor",
            base.x(),
            base.y(),
            base.z(),
            base.w());
    Vec3 glow = vector(values, EMISSIVE, own.emissive());
    double strength = values.of(EMISSIVE_STRENGTH, 1)[0];
    Map<Material.Slot, TextureBinding> textures = new HashMap<>(own.textures());
    textures.replaceAll((slot, map) -> change(map, path(slot, glossy), values));
    Map<Layers.Term, Vec3> factors = new HashMap<>();
    for (Layers.Term term : Layers.Term.values()) {
      String path = "extensions/" + term.extension() + "/" + term.factorKey();
      if (term.isColour()) {
        factors.put(term, vector(values, path, own.layers().colour(term)));
      } else if (!term.factorKey().isEmpty()) {
        double value = values.of(path, own.layers().number(term))[0];
        factors.put(term, new Vec3(value, value, value));
      }
    }
    Map<Layers.Term, TextureBinding> layerMaps = new HashMap<>(own.layers().textures());
    layerMaps.replaceAll(
        (term, map) ->
            change(map, "extensions/" + term.extension() + "/" + term.textureKey(), values));
    return new Material(
        own.name(),
        own.shading(),
        new Vec4(colour[0], colour[1], colour[2], colour[3]),
        glossy ? own.metallic() : values.of(PBR + "metallicFactor", own.metallic())[0],
        glossy
            ? 1 - values.of(GLOSSY + "glossinessFactor", 1 - own.roughness())[0]
            : values.of(PBR + "roughnessFactor", own.roughness())[0],
        glossy ? vector(values, GLOSSY + "specularFactor", own.specular()) : own.specular(),
        new Vec3(glow.x() * strength, glow.y() * strength, glow.z() * strength),
        own.alpha(),
        values.of("alphaCutoff", own.alphaCutoff())[0],
        own.doubleSided(),
        textures,
        new Layers(factors, layerMaps));
  }

  private static TextureBinding change(TextureBinding own, String path, Values values) {
    double[] offset = values.of(path + TRANSFORM + "offset", Double.NaN, Double.NaN);
    double[] scale = values.of(path + TRANSFORM + "scale", 1, 1);
    double rotation = values.of(path + TRANSFORM + "rotation", 0)[0];
    return new TextureBinding(
        own.texture(),
        own.uvSet(),
        values
            .of(path + (path.equals("occlusionTexture") ? "/strength" : "/scale"), own.strength())[
            0],
        own.sampler(),
        Double.isNaN(offset[0]) ? own.transform() : transform(offset, rotation, scale));
  }

  /** Returns the map that {@code KHR_texture_transform} describes. */
  public static TextureBinding.UvTransform transform(
      double[] offset, double rotation, double[] scale) {
    double cos = Math.cos(rotation);
    double sin = Math.sin(rotation);
    return new TextureBinding.UvTransform(
        cos * scale[0], sin * scale[1], offset[0], 0 - sin * scale[0], cos * scale[1], offset[1]);
  }

  private static String path(Material.Slot slot, boolean glossy) {
    return switch (slot) {
      case BASE_COLOUR, OPACITY -> glossy ? GLOSSY + "diffuseTexture" : PBR + "baseColorTexture";
      case METALLIC_ROUGHNESS, METALLIC, ROUGHNESS -> PBR + "metallicRoughnessTexture";
      case SPECULAR_GLOSSINESS -> GLOSSY + "specularGlossinessTexture";
      case NORMAL -> "normalTexture";
      case OCCLUSION -> "occlusionTexture";
      case EMISSIVE -> "emissiveTexture";
    };
  }

  private static Vec3 vector(Values values, String path, Vec3 own) {
    double[] value = values.of(path, own.x(), own.y(), own.z());
    return new Vec3(value[0], value[1], value[2]);
  }
}
