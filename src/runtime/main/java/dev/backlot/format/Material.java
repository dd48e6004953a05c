package dev.backlot.format;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A surface, in the terms of glTF 2.0. Colours are linear, and multiply their textures.
 *
 * @param baseColour the diffuse colour under {@code SPECULAR_GLOSSINESS}
 * @param roughness one minus the glossiness factor under {@code SPECULAR_GLOSSINESS}
 * @param specular used only under {@code SPECULAR_GLOSSINESS}
 * @param alphaCutoff used only with {@code Alpha.MASK}
 * @param textures in the order of the slots
 * @param metadata see {@link Model#metadata}
 */
public record Material(
    String name,
    Shading shading,
    Vec4 baseColour,
    double metallic,
    double roughness,
    Vec3 specular,
    Vec3 emissive,
    Alpha alpha,
    double alphaCutoff,
    boolean doubleSided,
    Map<Slot, TextureBinding> textures,
    Layers layers,
    Map<String, String> metadata) {
  public Material {
    textures = Collections.unmodifiableMap(new TreeMap<>(textures));
    metadata = Map.copyOf(metadata);
  }

  /** Returns a matt, double-sided material of one colour. */
  public static Material plain(String name, Vec4 colour) {
    return new Material(
        name,
        Shading.METALLIC_ROUGHNESS,
        colour,
        0,
        0.7,
        Vec3.ZERO,
        Vec3.ZERO,
        Alpha.OPAQUE,
        0.5,
        true,
        Map.of(),
        Layers.NONE,
        Map.of());
  }

  /** Returns a copy with some changes. */
  public Material edit(Consumer<Builder> change) {
    Builder copy = new Builder(this);
    change.accept(copy);
    return copy.build();
  }

  /** A material in the making. Its fields mean what the material's do. */
  public static final class Builder {
    public String name;
    public Shading shading;
    public Vec4 baseColour;
    public double metallic;
    public double roughness;
    public Vec3 specular;
    public Vec3 emissive;
    public Alpha alpha;
    public double alphaCutoff;
    public boolean doubleSided;
    public final Map<Slot, TextureBinding> textures = new EnumMap<>(Slot.class);
    public Layers layers;
    public Map<String, String> metadata;

    /** Starts from a plain white material. */
    public Builder(String name) {
      this(plain(name, Vec4.ONE));
    }

    private Builder(Material from) {
      name = from.name;
      shading = from.shading;
      baseColour = from.baseColour;
      metallic = from.metallic;
      roughness = from.roughness;
      specular = from.specular;
      emissive = from.emissive;
      alpha = from.alpha;
      alphaCutoff = from.alphaCutoff;
      doubleSided = from.doubleSided;
      textures.putAll(from.textures);
      layers = from.layers;
      metadata = from.metadata;
    }

    public Material build() {
      return new Material(
          name,
          shading,
          baseColour,
          metallic,
          roughness,
          specular,
          emissive,
          alpha,
          alphaCutoff,
          doubleSided,
          textures,
          layers,
          metadata);
    }
  }

  /** The lighting model. */
  public enum Shading {
    METALLIC_ROUGHNESS,
    SPECULAR_GLOSSINESS,
    UNLIT
  }

  /** What alpha means. */
  public enum Alpha {
    OPAQUE,
    MASK,
    BLEND
  }

  /**
   * What a texture is used for. A layer's channels are as its extension says. More may be added.
   * The preview gives out texture units in this order.
   */
  public enum Slot {
    /** RGB is the colour, and A the alpha. */
    BASE_COLOUR("pbrMetallicRoughness/baseColorTexture"),
    /** G is roughness, and B metalness. */
    METALLIC_ROUGHNESS("pbrMetallicRoughness/metallicRoughnessTexture"),
    /** R is metalness. */
    METALLIC(""),
    /** R is roughness. */
    ROUGHNESS(""),
    /** RGB is the specular colour, and A glossiness. */
    SPECULAR_GLOSSINESS("+pbrSpecularGlossiness/specularGlossinessTexture"),
    /** A tangent-space normal, with green pointing up. */
    NORMAL("normalTexture"),
    /** R is ambient occlusion. */
    OCCLUSION("occlusionTexture"),
    EMISSIVE("emissiveTexture"),
    /** A if the texture has alpha, else R. */
    OPACITY(""),
    TRANSMISSION("+transmission/transmissionTexture"),
    THICKNESS("+volume/thicknessTexture"),
    CLEARCOAT("+clearcoat/clearcoatTexture"),
    SHEEN_COLOUR("+sheen/sheenColorTexture"),
    DIFFUSE_TRANSMISSION("+diffuse_transmission/diffuseTransmissionTexture"),
    DIFFUSE_TRANSMISSION_COLOUR("+diffuse_transmission/diffuseTransmissionColorTexture"),
    IRIDESCENCE("+iridescence/iridescenceTexture"),
    IRIDESCENCE_THICKNESS("+iridescence/iridescenceThicknessTexture"),
    ANISOTROPY("+anisotropy/anisotropyTexture"),
    SPECULAR("+specular/specularTexture"),
    SPECULAR_COLOUR("+specular/specularColorTexture"),
    CLEARCOAT_NORMAL("+clearcoat/clearcoatNormalTexture"),
    CLEARCOAT_ROUGHNESS("+clearcoat/clearcoatRoughnessTexture"),
    SHEEN_ROUGHNESS("+sheen/sheenRoughnessTexture"),
    /** R is height. It is not drawn. See {@link Model#withHeightMaps}. */
    HEIGHT("");

    private final String pointer;

    Slot(String path) {
      pointer = path.replace("+", "extensions/KHR_materials_");
    }

    /** Returns its path in a glTF material with this shading; empty if glTF has no such map. */
    public String pointer(Shading shading) {
      return this == BASE_COLOUR && shading == Shading.SPECULAR_GLOSSINESS
          ? "extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture"
          : pointer;
    }

    /** Returns whether this slot reads integer RGB values as sRGB. */
    public boolean srgb() {
      return this == EMISSIVE || this == SPECULAR_GLOSSINESS || pointer.contains("Color");
    }

    public boolean isNormal() {
      return this == NORMAL || this == CLEARCOAT_NORMAL;
    }

    /** Returns its name for people, in lower case. */
    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }
}
