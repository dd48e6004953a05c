package dev.backlot.format;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The factors of what a material has beyond its base: a coat, sheen, glass and the rest, as the
 * {@code KHR_materials_} extensions of glTF define them. Their maps are among {@link
 * Material#textures}.
 *
 * @param factors those that differ from their defaults. A plain number is in all three components.
 */
public record Layers(Map<Term, Vec3> factors) {
  /** Those of a plain material. */
  public static final Layers NONE = new Layers(Map.of());

  public Layers {
    factors =
        factors.entrySet().stream()
            .filter(factor -> !factor.getValue().equals(factor.getKey().fallback()))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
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
    return new Layers(changed);
  }

  /** Returns these layers with one number changed. */
  public Layers with(Term term, double value) {
    return with(term, new Vec3(value, value, value));
  }

  /** A factor. More may be added. */
  public enum Term {
    TRANSMISSION("transmission/transmissionFactor", 0),
    THICKNESS("volume/thicknessFactor", 0),
    /** 0 stands for no attenuation. */
    ATTENUATION_DISTANCE("volume/attenuationDistance", 0),
    ATTENUATION_COLOUR("volume/attenuationColor", 1),
    IOR("ior/ior", 1.5),
    DISPERSION("dispersion/dispersion", 0),
    CLEARCOAT("clearcoat/clearcoatFactor", 0),
    CLEARCOAT_ROUGHNESS("clearcoat/clearcoatRoughnessFactor", 0),
    SHEEN_COLOUR("sheen/sheenColorFactor", 0),
    SHEEN_ROUGHNESS("sheen/sheenRoughnessFactor", 0),
    DIFFUSE_TRANSMISSION("diffuse_transmission/diffuseTransmissionFactor", 0),
    DIFFUSE_TRANSMISSION_COLOUR("diffuse_transmission/diffuseTransmissionColorFactor", 1),
    IRIDESCENCE("iridescence/iridescenceFactor", 0),
    IRIDESCENCE_IOR("iridescence/iridescenceIor", 1.3),
    /** In nanometres, where the thickness texture is 0. */
    IRIDESCENCE_THINNEST("iridescence/iridescenceThicknessMinimum", 100),
    /** In nanometres, where its texture is 1, or if it has none. */
    IRIDESCENCE_THICKNESS("iridescence/iridescenceThicknessMaximum", 400),
    ANISOTROPY("anisotropy/anisotropyStrength", 0),
    ANISOTROPY_ROTATION("anisotropy/anisotropyRotation", 0),
    SPECULAR("specular/specularFactor", 1),
    SPECULAR_COLOUR("specular/specularColorFactor", 1);

    private final String pointer;
    private final double fallback;

    Term(String path, double fallback) {
      pointer = "extensions/KHR_materials_" + path;
      this.fallback = fallback;
    }

    /** Returns its path in a glTF material. */
    public String pointer() {
      return pointer;
    }

    public boolean isColour() {
      return pointer.contains("Color");
    }

    private Vec3 fallback() {
      return new Vec3(fallback, fallback, fallback);
    }
  }
}
