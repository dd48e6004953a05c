package dev.backlot.format;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A surface, in the terms of glTF 2.0. Colours are linear, and multiply their textures.
 *
 * @param baseColour the diffuse colour under {@code SPECULAR_GLOSSINESS}
 * @param roughness one minus the glossiness factor under {@code SPECULAR_GLOSSINESS}
 * @param specular used only under {@code SPECULAR_GLOSSINESS}
 * @param alphaCutoff used only with {@code Alpha.MASK}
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
    Layers layers) {

  public Material {
    textures = Map.copyOf(textures);
  }

  /** Makes a material with no layers. */
  public Material(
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
      Map<Slot, TextureBinding> textures) {
    this(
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
        Layers.NONE);
  }

  /** Returns this material with other layers. */
  public Material with(Layers others) {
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
        others);
  }

  /** Returns this material with each of its bindings changed. */
  public Material withBindings(UnaryOperator<TextureBinding> change) {
    Map<Slot, TextureBinding> own = new TreeMap<>(textures);
    own.replaceAll((slot, map) -> change.apply(map));
    Map<Layers.Term, TextureBinding> ofLayers = new TreeMap<>(layers.textures());
    ofLayers.replaceAll((slot, map) -> change.apply(map));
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
        own,
        new Layers(layers.factors(), ofLayers));
  }

  public Material named(String other) {
    return new Material(
        other,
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
        layers);
  }

  /** Returns the bindings of its slots and of its layers. */
  public List<TextureBinding> bindings() {
    return Stream.concat(textures.values().stream(), layers.textures().values().stream()).toList();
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
        Map.of());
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

  /** What a texture is used for. */
  public enum Slot {
    /** RGB is the colour, and A the alpha. */
    BASE_COLOUR(true),
    /** G is roughness, and B metalness. */
    METALLIC_ROUGHNESS(false),
    /** R is metalness. */
    METALLIC(false),
    /** R is roughness. */
    ROUGHNESS(false),
    /** RGB is the specular colour, and A glossiness. */
    SPECULAR_GLOSSINESS(true),
    /** A tangent-space normal, with green pointing up. */
    NORMAL(false),
    /** R is ambient occlusion. */
    OCCLUSION(false),
    /** RGB is the emitted colour. */
    EMISSIVE(true),
    /** Opacity: A if the texture has alpha, else R. */
    OPACITY(false);

    private final boolean srgb;

    Slot(boolean srgb) {
      this.srgb = srgb;
    }

    /** Returns whether this slot reads integer RGB values as sRGB. */
    public boolean srgb() {
      return srgb;
    }
  }
}
