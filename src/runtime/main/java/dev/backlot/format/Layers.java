package dev.backlot.format;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a material has beyond its base: a coat, sheen, glass and the rest, as the {@code
 * KHR_materials_} extensions of glTF define them.
 *
 * @param factors those that differ from their defaults. A plain number is in all three components.
 */
public record Layers(Map<Term, Vec3> factors, Map<Term, TextureBinding> textures) {
  /** Those of a plain material. */
  public static final Layers NONE = new Layers(Map.of(), Map.of());

  public Layers {
    factors =
        factors.entrySet().stream()
            .filter(factor -> !factor.getValue().equals(factor.getKey().fallback()))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    textures = Map.copyOf(textures);
  }

  /** Returns a factor that is a linear colour. */
  public Vec3 colour(Term term) {
    return factors.getOrDefault(term, term.fallback());
  }

  /** Returns a factor that is a number. */
  public double number(Term term) {
    return colour(term).x();
  }

  /** Returns these layers with one factor changed. */
  public Layers with(Term term, Vec3 value) {
    Map<Term, Vec3> changed = new HashMap<>(factors);
    changed.put(term, value);
    return new Layers(changed, textures);
  }

  /** Returns these layers with one number changed. */
  public Layers with(Term term, double value) {
    return with(term, new Vec3(value, value, value));
  }

  /**
   * A factor, a texture, or both multiplied. A texture's channels are as its extension says. More
   * may be added. The preview gives out texture units in this order.
   */
  public enum Term {
    TRANSMISSION("transmission", "transmissionFactor", "transmissionTexture", 0),
    THICKNESS("volume", "thicknessFactor", "thicknessTexture", 0),
    /** 0 stands for no attenuation. */
    ATTENUATION_DISTANCE("volume", "attenuationDistance", "", 0),
    ATTENUATION_COLOUR("volume", "attenuationColor", "", 1),
    IOR("ior", "ior", "", 1.5),
    DISPERSION("dispersion", "dispersion", "", 0),
    CLEARCOAT("clearcoat", "clearcoatFactor", "clearcoatTexture", 0),
    SHEEN_COLOUR("sheen", "sheenColorFactor", "sheenColorTexture", 0),
    DIFFUSE_TRANSMISSION(
        "diffuse_transmission", "diffuseTransmissionFactor", "diffuseTransmissionTexture", 0),
    DIFFUSE_TRANSMISSION_COLOUR(
        "diffuse_transmission",
        "diffuseTransmissionColorFactor",
        "diffuseTransmissionColorTexture",
        1),
    IRIDESCENCE("iridescence", "iridescenceFactor", "iridescenceTexture", 0),
    IRIDESCENCE_IOR("iridescence", "iridescenceIor", "", 1.3),
    /** In nanometres, where the thickness texture is 0. */
    IRIDESCENCE_THINNEST("iridescence", "iridescenceThicknessMinimum", "", 100),
    /** In nanometres, where its texture is 1, or if it has none. */
    IRIDESCENCE_THICKNESS(
        "iridescence", "iridescenceThicknessMaximum", "iridescenceThicknessTexture", 400),
    ANISOTROPY("anisotropy", "anisotropyStrength", "anisotropyTexture", 0),
    ANISOTROPY_ROTATION("anisotropy", "anisotropyRotation", "", 0),
    SPECULAR("specular", "specularFactor", "specularTexture", 1),
    SPECULAR_COLOUR("specular", "specularColorFactor", "specularColorTexture", 1),
    /** Only a texture, whose scale is its binding's strength. */
    CLEARCOAT_NORMAL("clearcoat", "", "clearcoatNormalTexture", 0),
    CLEARCOAT_ROUGHNESS("clearcoat", "clearcoatRoughnessFactor", "clearcoatRoughnessTexture", 0),
    SHEEN_ROUGHNESS("sheen", "sheenRoughnessFactor", "sheenRoughnessTexture", 0);

    private final String extension;
    private final String factorKey;
    private final String textureKey;
    private final double fallback;

    Term(String extension, String factorKey, String textureKey, double fallback) {
      this.extension = "KHR_materials_" + extension;
      this.factorKey = factorKey;
      this.textureKey = textureKey;
      this.fallback = fallback;
    }

    /** Returns the name of the glTF extension that defines it. */
    public String extension() {
      return extension;
    }

    /** Returns its factor's name in that extension; empty if it has none. */
    public String factorKey() {
      return factorKey;
    }

    /** Returns its texture's name in that extension; empty if it has none. */
    public String textureKey() {
      return textureKey;
    }

    /** Returns whether it is a colour, whose texture is read as sRGB. */
    public boolean isColour() {
      return factorKey.contains("Color");
    }

    private Vec3 fallback() {
      return new Vec3(fallback, fallback, fallback);
    }
  }
}
