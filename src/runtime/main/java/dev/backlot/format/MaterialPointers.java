package dev.backlot.format;

import java.util.HashMap;
import java.util.Map;

/** The properties of a material that a clip can change, by their paths in glTF. */
public final class MaterialPointers {
  public static final String EMISSIVE = "emissiveFactor";
  public static final String EMISSIVE_STRENGTH =
      "extensions/KHR_materials_emissive_strength/emissiveStrength";
  public static final String TRANSFORM = "/extensions/KHR_texture_transform/";

  private static final String PBR = "pbrMetallicRoughness/";
  private static final String GLOSSY = "extensions/KHR_materials_pbrSpecularGlossiness/";

  private MaterialPointers() {}

  /** Returns how many numbers a property has, or 0 if a clip cannot change it. */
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
    return own.edit(
        material -> {
          boolean glossy = own.shading() == Material.Shading.SPECULAR_GLOSSINESS;
          Vec4 base = own.baseColour();
          double[] colour =
              values.of(
                  glossy ? GLOSSY + "diffuseFactor" : PBR + "baseColorFactor",
                  base.x(),
                  base.y(),
                  base.z(),
                  base.w());
          material.baseColour = new Vec4(colour[0], colour[1], colour[2], colour[3]);
          material.emissive =
              vector(values, EMISSIVE, own.emissive()).times(values.of(EMISSIVE_STRENGTH, 1)[0]);
          material.alphaCutoff = values.of("alphaCutoff", own.alphaCutoff())[0];
          if (glossy) {
            material.roughness = 1 - values.of(GLOSSY + "glossinessFactor", 1 - own.roughness())[0];
            material.specular = vector(values, GLOSSY + "specularFactor", own.specular());
          } else {
            material.metallic = values.of(PBR + "metallicFactor", own.metallic())[0];
            material.roughness = values.of(PBR + "roughnessFactor", own.roughness())[0];
          }
          material.textures.replaceAll(
              (slot, map) -> change(map, slot.pointer(own.shading()), values));
          for (Layers.Term term : Layers.Term.values()) {
            material.layers =
                term.isColour()
                    ? material.layers.with(
                        term, vector(values, term.pointer(), own.layers().colour(term)))
                    : material.layers.with(
                        term, values.of(term.pointer(), own.layers().number(term))[0]);
          }
        });
  }

  private static TextureBinding change(TextureBinding own, String path, Values values) {
    double[] offset = values.of(path + TRANSFORM + "offset", Double.NaN, Double.NaN);
    double[] scale = values.of(path + TRANSFORM + "scale", 1, 1);
    double rotation = values.of(path + TRANSFORM + "rotation", 0)[0];
    String strength = path + (path.equals("occlusionTexture") ? "/strength" : "/scale");
    return own.withStrength(values.of(strength, own.strength())[0])
        .with(Double.isNaN(offset[0]) ? own.transform() : transform(offset, rotation, scale));
  }

  /** Returns the map that {@code KHR_texture_transform} describes. */
  public static TextureBinding.UvTransform transform(
      double[] offset, double rotation, double[] scale) {
    double cos = Math.cos(rotation);
    double sin = Math.sin(rotation);
    return new TextureBinding.UvTransform(
        cos * scale[0], sin * scale[1], offset[0], 0 - sin * scale[0], cos * scale[1], offset[1]);
  }

  private static Vec3 vector(Values values, String path, Vec3 own) {
    double[] value = values.of(path, own.x(), own.y(), own.z());
    return new Vec3(value[0], value[1], value[2]);
  }
}
