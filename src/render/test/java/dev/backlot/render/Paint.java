package dev.backlot.render;

import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.util.EnumMap;
import java.util.Map;

/** Builds a material. It starts opaque, one-sided, fully rough and not metal. */
public final class Paint {
  private final Map<Material.Slot, TextureBinding> maps = new EnumMap<>(Material.Slot.class);
  private Material.Shading shading;
  private Vec4 colour;
  private double metallic;
  private double roughness = 1;
  private Vec3 specular = Vec3.ZERO;
  private Vec3 emissive = Vec3.ZERO;
  private Material.Alpha alpha = Material.Alpha.OPAQUE;
  private boolean doubleSided;
  private Layers layers = Layers.NONE;

  private Paint(Material.Shading shading, double red, double green, double blue) {
    this.shading = shading;
    colour = new Vec4(red, green, blue, 1);
  }

  public static Paint unlit(double red, double green, double blue) {
    return new Paint(Material.Shading.UNLIT, red, green, blue);
  }

  public static Paint lit(double red, double green, double blue) {
    return new Paint(Material.Shading.METALLIC_ROUGHNESS, red, green, blue);
  }

  public Paint surface(double newMetallic, double newRoughness) {
    metallic = newMetallic;
    roughness = newRoughness;
    return this;
  }

  public Paint specular(double red, double green, double blue) {
    shading = Material.Shading.SPECULAR_GLOSSINESS;
    specular = new Vec3(red, green, blue);
    return this;
  }

  public Paint emissive(double red, double green, double blue) {
    emissive = new Vec3(red, green, blue);
    return this;
  }

  /** The cut-off of a mask is 0.5. */
  public Paint alpha(Material.Alpha mode, double value) {
    alpha = mode;
    colour = new Vec4(colour.x(), colour.y(), colour.z(), value);
    return this;
  }

  public Paint layer(Layers.Term term, double value) {
    layers = layers.with(term, value);
    return this;
  }

  public Paint layers(Layers all) {
    layers = all;
    return this;
  }

  public Paint doubleSided() {
    doubleSided = true;
    return this;
  }

  /** Puts the model's first texture in a slot. */
  public Paint map(Material.Slot slot) {
    return map(slot, TextureBinding.of(0));
  }

  public Paint map(Material.Slot slot, TextureBinding binding) {
    maps.put(slot, binding);
    return this;
  }

  Material material() {
    return new Material(
        "paint",
        shading,
        colour,
        metallic,
        roughness,
        specular,
        emissive,
        alpha,
        0.5,
        doubleSided,
        maps,
        layers,
        Map.of());
  }
}
