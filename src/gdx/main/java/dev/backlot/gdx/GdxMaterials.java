package dev.backlot.gdx;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.attributes.BlendingAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.FloatAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.IntAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import dev.backlot.format.Material.Alpha;
import dev.backlot.format.Material.Shading;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Says of a material as much as libGDX's attributes can. */
final class GdxMaterials implements Materials {
  private static final Map<Slot, Long> MAPS =
      Map.of(
          Slot.BASE_COLOUR,
          TextureAttribute.Diffuse,
          Slot.NORMAL,
          TextureAttribute.Normal,
          Slot.EMISSIVE,
          TextureAttribute.Emissive,
          Slot.SPECULAR_GLOSSINESS,
          TextureAttribute.Specular,
          Slot.OCCLUSION,
          TextureAttribute.Ambient);
  private static final double DIELECTRIC = 0.04;

  @Override
  public Set<Slot> maps() {
    return MAPS.keySet();
  }

  @Override
  public Material make(
      dev.backlot.format.Material from, Map<Slot, TextureDescriptor<Texture>> maps) {
    Material to = new Material(from.name());
    Vec4 base = from.baseColour();
    Vec3 colour = new Vec3(base.x(), base.y(), base.z());
    boolean unlit = from.shading() == Shading.UNLIT;
    to.set(ColorAttribute.createDiffuse(colour(unlit ? Vec3.ZERO : colour, base.w())));
    maps.forEach(
        (slot, map) -> to.set(new TextureAttribute(Objects.requireNonNull(MAPS.get(slot)), map)));
    if (unlit) {
      to.set(ColorAttribute.createEmissive(colour(colour, 1)));
      if (to.get(TextureAttribute.Diffuse) instanceof TextureAttribute map) {
        to.set(new TextureAttribute(TextureAttribute.Emissive, map.textureDescription));
      }
    } else {
      light(from, to);
    }
    if (from.alpha() == Alpha.BLEND) {
      to.set(new BlendingAttribute());
    } else if (from.alpha() == Alpha.MASK) {
      // The default shader tests alpha only where it blends.
      to.set(
          new BlendingAttribute(GL20.GL_ONE, GL20.GL_ZERO),
          FloatAttribute.createAlphaTest((float) from.alphaCutoff()));
    }
    if (from.doubleSided()) {
      to.set(IntAttribute.createCullFace(GL20.GL_NONE));
    }
    return to;
  }

  private static void light(dev.backlot.format.Material from, Material to) {
    if (!from.emissive().equals(Vec3.ZERO) || to.has(TextureAttribute.Emissive)) {
      to.set(ColorAttribute.createEmissive(colour(from.emissive(), 1)));
    }
    double gloss = 1 - from.roughness();
    double strength = gloss * gloss * (DIELECTRIC + (1 - DIELECTRIC) * from.metallic());
    Vec3 specular =
        from.shading() == Shading.SPECULAR_GLOSSINESS
            ? from.specular()
            : new Vec3(strength, strength, strength);
    if (!specular.equals(Vec3.ZERO)) {
      // The exponent whose highlight is as wide as that of this roughness.
      double exponent = 2 / Math.pow(Math.max(0.1, from.roughness()), 4) - 2;
      to.set(
          ColorAttribute.createSpecular(colour(specular, 1)),
          FloatAttribute.createShininess((float) Math.max(1, exponent)));
    }
  }

  static TextureDescriptor<Texture> map(Texture texture, TextureBinding.Sampler sampler) {
    Texture.TextureFilter minify =
        sampler.smoothMinify()
            ? (sampler.mipmaps()
                ? Texture.TextureFilter.MipMapLinearLinear
                : Texture.TextureFilter.Linear)
            : (sampler.mipmaps()
                ? Texture.TextureFilter.MipMapNearestLinear
                : Texture.TextureFilter.Nearest);
    Texture.TextureFilter magnify =
        sampler.smoothMagnify() ? Texture.TextureFilter.Linear : Texture.TextureFilter.Nearest;
    return new TextureDescriptor<>(
        texture, minify, magnify, wrap(sampler.wrapU()), wrap(sampler.wrapV()));
  }

  private static Texture.TextureWrap wrap(TextureBinding.Wrap wrap) {
    return switch (wrap) {
      case REPEAT -> Texture.TextureWrap.Repeat;
      case CLAMP -> Texture.TextureWrap.ClampToEdge;
      case MIRROR -> Texture.TextureWrap.MirroredRepeat;
    };
  }

  private static Color colour(Vec3 linear, double alpha) {
    return new Color(encoded(linear.x()), encoded(linear.y()), encoded(linear.z()), (float) alpha);
  }

  /** libGDX's shaders work on sRGB values as they are. */
  static float encoded(double linear) {
    return (float)
        (linear <= 0.0031308 ? 12.92 * linear : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055);
  }
}
