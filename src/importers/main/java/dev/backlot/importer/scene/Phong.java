package dev.backlot.importer.scene;

import dev.backlot.base.Srgb;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.source.Faults;
import java.util.EnumMap;
import java.util.Map;

/** A material as the older formats describe it. A reader sets what its file states. */
public final class Phong {
  public final Map<Slot, TextureBinding> maps = new EnumMap<>(Slot.class);
  public Vec3 diffuse = new Vec3(0.8, 0.8, 0.8);
  public Vec3 specular = Vec3.ZERO;
  public Vec3 emissive = Vec3.ZERO;
  public double exponent;
  public double opacity = 1;
  public double metallic;

  /** Negative unless the file states it. */
  public double roughness = -1;

  /** Whether the colours are linear light and not sRGB. */
  public boolean linear;

  public Material toMaterial(String name, SceneBuilder scene) {
    Map<Slot, TextureBinding> textures = new EnumMap<>(maps);
    TextureBinding base = textures.get(Slot.BASE_COLOUR);
    TextureBinding mask = textures.get(Slot.OPACITY);
    if (base != null && mask != null && base.texture() == mask.texture()) {
      textures.remove(Slot.OPACITY);
    }
    // Exporters write black, or no opacity, for a value that a map has replaced.
    Vec3 colour = base != null && isBlack(diffuse) ? Vec3.ONE : light(diffuse);
    Vec3 glow = maps.containsKey(Slot.EMISSIVE) && isBlack(emissive) ? Vec3.ONE : light(emissive);
    if (!linear && base != null && !isBlack(glow)) {
      // In the fixed pipeline that these materials were made for, the texture tints the glow too.
      textures.putIfAbsent(Slot.EMISSIVE, base);
    }
    double alpha = opacity > 0 ? Math.min(opacity, 1) : 1;
    if (opacity <= 0 && mask == null) {
      scene.warn(
          "The material " + Faults.quote(name) + " is fully transparent; it is shown opaque.");
    }
    return new Material(
        name,
        Material.Shading.METALLIC_ROUGHNESS,
        new Vec4(colour.x(), colour.y(), colour.z(), alpha),
        maps.containsKey(Slot.METALLIC) ? 1 : unit(metallic),
        maps.containsKey(Slot.ROUGHNESS) ? 1 : perceivedRoughness(),
        Vec3.ZERO,
        glow,
        alpha < 1 || mask != null ? Material.Alpha.BLEND : Material.Alpha.OPAQUE,
        0.5,
        true,
        textures,
        Layers.NONE,
        Map.of());
  }

  /** The highlight of exponent n is as wide as that of the microfacet slope sqrt(2 / (n + 2)). */
  private double perceivedRoughness() {
    if (roughness >= 0) {
      return unit(roughness);
    }
    return exponent > 0 && !isBlack(specular) ? Math.pow(2 / (exponent + 2), 0.25) : 0.9;
  }

  private Vec3 light(Vec3 colour) {
    return new Vec3(light(colour.x()), light(colour.y()), light(colour.z()));
  }

  private double light(double value) {
    return linear ? unit(value) : Srgb.toLinear(unit(value));
  }

  private static double unit(double value) {
    return value > 0 ? Math.min(value, 1) : 0;
  }

  private static boolean isBlack(Vec3 colour) {
    return colour.x() + colour.y() + colour.z() < 0.01;
  }
}
