package dev.backlot.importer.fbx;

import dev.backlot.format.Layers;
import dev.backlot.format.Layers.Term;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.importer.fbx.objects.FbxFile;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.Phong;
import dev.backlot.importer.scene.SceneBuilder;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * Converts materials: FBX's own Phong and Lambert, and the shaders of Maya, 3ds Max and Blender.
 */
final class FbxMaterials {
  /** From 2.80, Blender writes its principled shader into Phong's properties. */
  private static final Pattern PRINCIPLED =
      Pattern.compile("Blender.* - (2\\.[89]|[3-9]\\.|\\d\\d)");

  private final SceneBuilder scene;
  private final FbxTextures textures;
  private final boolean principled;
  private final Map<List<Object>, Integer> converted = new HashMap<>();
  private final Map<List<Object>, Integer> distinct = new HashMap<>();

  FbxMaterials(SceneBuilder scene, FbxFile file, FbxTextures textures) {
    this.scene = scene;
    this.textures = textures;
    principled = PRINCIPLED.matcher(file.creator).find();
  }

  /** Takes what a mesh adds to a material: old files' textures, and its second set of UVs. */
  int index(FbxObject material, List<FbxObject.Connection> more, String secondUvs, boolean coloured)
      throws IOException {
    List<Object> key = List.of(material, more, secondUvs, coloured);
    Integer index = converted.get(key);
    if (index == null) {
      Material made =
          new Conversion(material, new ShaderInputs(material, more, textures, secondUvs), coloured)
              .run();
      index = distinct.computeIfAbsent(List.of(material, made), unknown -> scene.add(made));
      converted.put(key, index);
    }
    return index;
  }

  private final class Conversion {
    private final FbxObject material;
    private final ShaderInputs in;
    private final boolean coloured;
    private final Phong out = new Phong();
    private Layers layers = Layers.NONE;

    Conversion(FbxObject material, ShaderInputs in, boolean coloured) {
      this.material = material;
      this.in = in;
      this.coloured = coloured;
      out.linear = true;
    }

    Material run() throws IOException {
      if (in.has("specularroughness") || in.has("basemetalness")) {
        standardSurface();
      } else if (in.has("use_color_map")) {
        stingray();
      } else if (in.has("base_metalness") || in.has("specular_roughness")) {
        maxOpenPbr();
      } else if (in.has("base_weight")) {
        physical();
      } else if (in.has("useglossiness") || in.has("alphacutoff")) {
        maxPbr();
      } else {
        phong();
      }
      return out.toMaterial(material.name, scene).edit(made -> made.layers = layers);
    }

    /** Returns whether the slot has a map. */
    private boolean map(Slot slot, String... keys) throws IOException {
      in.map(ImageUse.of(slot), keys).ifPresent(map -> out.maps.put(slot, map));
      return out.maps.containsKey(slot);
    }

    /**
     * In the editors that write FBX, a texture takes the place of a colour, and not of its weight.
     */
    private Vec3 colour(Slot slot, String key, double weight, String... maps) throws IOException {
      map(slot, maps);
      Vector3d colour =
          (out.maps.containsKey(slot)
                  ? new Vector3d(1)
                  : in.colour(key, slot == Slot.BASE_COLOUR ? 0.8 : 0))
              .mul(weight);
      if (weight == 0) {
        out.maps.remove(slot);
      }
      return new Vec3(colour.x, colour.y, colour.z);
    }

    private void layer(Term term, String key, String map) throws IOException {
      boolean mapped = !map.isEmpty() && map(Slot.valueOf(term.name()), map);
      Vector3d value = mapped ? new Vector3d(1) : in.colour(key, layers.number(term));
      layers =
          layers.with(
              term,
              term.isColour()
                  ? new Vec3(value.x, value.y, value.z)
                  : new Vec3(value.x, value.x, value.x));
    }

    private void phong() throws IOException {
      out.diffuse = colour(Slot.BASE_COLOUR, "DiffuseColor", 1, "DiffuseColor");
      boolean painted =
          coloured && out.diffuse.x() == out.diffuse.y() && out.diffuse.y() == out.diffuse.z();
      double weight = in.number("DiffuseFactor", 1);
      out.diffuse =
          painted || out.maps.containsKey(Slot.BASE_COLOUR)
              ? Vec3.ONE
              : new Vec3(
                  out.diffuse.x() * weight, out.diffuse.y() * weight, out.diffuse.z() * weight);
      out.emissive =
          colour(
              Slot.EMISSIVE,
              "EmissiveColor",
              in.number("EmissiveFactor", 1),
              "EmissiveColor",
              "EmissiveFactor");
      map(Slot.NORMAL, "NormalMap", "Bump");
      map(Slot.OPACITY, "TransparentColor", "TransparencyFactor");
      // Maya puts transparency in the colour, 3ds Max and Blender in the factor. Most add the
      // result.
      double through =
          in.number("TransparencyFactor", 0) * in.colour("TransparentColor", 1).dot(1, 1, 1) / 3;
      out.opacity =
          out.maps.containsKey(Slot.OPACITY)
              ? 1
              : material.stated().contains("Opacity") ? in.number("Opacity", 1) : 1 - through;
      out.exponent = in.number("ShininessExponent", in.number("Shininess", 0));
      if (principled) {
        out.roughness = Math.max(0, 1 - Math.sqrt(out.exponent) / 10);
        out.metallic = in.number("ReflectionFactor", 0);
        map(Slot.ROUGHNESS, "ShininessExponent");
        map(Slot.METALLIC, "ReflectionFactor");
      } else if (!material.element.child("ShadingModel").text(0).equalsIgnoreCase("lambert")) {
        out.specular =
            colour(Slot.SPECULAR_GLOSSINESS, "SpecularColor", in.number("SpecularFactor", 1));
      }
    }

    /** Also Arnold's, and OpenPBR, which differs in some names. */
    private void standardSurface() throws IOException {
      out.diffuse =
          colour(
              Slot.BASE_COLOUR,
              "basecolor",
              in.number("base", in.number("baseweight", 1)),
              "basecolor");
      out.emissive =
          colour(Slot.EMISSIVE, "emissioncolor", in.number("emission", 0), "emissioncolor");
      out.metallic = in.number("metalness", in.number("basemetalness", 0));
      out.roughness = in.number("specularroughness", 0.5);
      map(Slot.METALLIC, "metalness", "basemetalness");
      map(Slot.ROUGHNESS, "specularroughness");
      map(Slot.NORMAL, "normalcamera");
      map(Slot.OPACITY, "opacity");
      out.opacity =
          out.maps.containsKey(Slot.OPACITY) ? 1 : in.colour("opacity", 1).dot(1, 1, 1) / 3;
      layer(Term.IOR, "specularior", "");
      layer(Term.SPECULAR, "specular", "");
      layer(Term.TRANSMISSION, "transmission", "transmission");
      if (in.number("coat", 0) > 0) {
        layer(Term.CLEARCOAT, "coat", "");
        layer(Term.CLEARCOAT_ROUGHNESS, "coatroughness", "");
      }
      if (in.number("sheen", 0) > 0) {
        Vector3d sheen = in.colour("sheencolor", 1).mul(in.number("sheen", 0));
        layers = layers.with(Term.SHEEN_COLOUR, new Vec3(sheen.x, sheen.y, sheen.z));
        layer(Term.SHEEN_ROUGHNESS, "sheenroughness", "");
      }
    }

    private void stingray() throws IOException {
      out.diffuse = colour(Slot.BASE_COLOUR, "base_color", 1, "tex_color_map");
      out.emissive =
          colour(Slot.EMISSIVE, "emissive", in.number("emissive_intensity", 1), "tex_emissive_map");
      out.metallic = in.number("metallic", 0);
      out.roughness = in.number("roughness", 0.33);
      out.opacity = in.number("use_opacity_map", 0) != 0 ? 1 : in.number("opacity", 1);
      map(Slot.METALLIC, "tex_metallic_map");
      map(Slot.ROUGHNESS, "tex_roughness_map");
      map(Slot.NORMAL, "tex_normal_map");
      map(Slot.OCCLUSION, "tex_ao_map");
      if (in.number("use_opacity_map", 0) != 0) {
        map(Slot.OPACITY, "tex_color_map");
      }
      Vector3d offset = in.colour("uv_offset", 0);
      TextureBinding.UvTransform tiling =
          FbxTextures.flipped(new Matrix4d().translation(offset).scale(in.colour("uv_scale", 1)));
      out.maps.replaceAll((slot, map) -> map.withStrength(1).with(tiling));
    }

    private void physical() throws IOException {
      out.diffuse =
          colour(Slot.BASE_COLOUR, "base_color", in.number("base_weight", 1), "base_color_map");
      out.emissive =
          colour(Slot.EMISSIVE, "emit_color", in.number("emission", 0), "emit_color_map");
      out.metallic = in.number("metalness", 0);
      roughness(in.number("roughness", 0), in.number("roughness_inv", 0) != 0, "roughness_map");
      map(Slot.METALLIC, "metalness_map");
      map(Slot.NORMAL, "bump_map");
      map(Slot.OPACITY, "cutout_map");
      layer(Term.TRANSMISSION, "transparency", "transparency_map");
      if (in.number("coating", 0) > 0) {
        layer(Term.CLEARCOAT, "coating", "");
        double rough = in.number("coat_roughness", 0);
        layers =
            layers.with(
                Term.CLEARCOAT_ROUGHNESS,
                in.number("coat_roughness_inv", 0) != 0 ? 1 - rough : rough);
      }
    }

    private void maxOpenPbr() throws IOException {
      out.diffuse =
          colour(Slot.BASE_COLOUR, "base_color", in.number("base_weight", 1), "base_color_map");
      // Its luminance is in nits, of which its viewport shows a thousand as white.
      out.emissive =
          colour(
              Slot.EMISSIVE,
              "emission_color",
              in.number("emission_weight", 0) * in.number("emission_luminance", 1000) / 1000,
              "emission_color_map");
      out.metallic = in.number("base_metalness", 0);
      roughness(in.number("specular_roughness", 0.3), false, "specular_roughness_map");
      map(Slot.METALLIC, "base_metalness_map");
      map(Slot.NORMAL, "geometry_normal_map", "bump_map");
      map(Slot.OPACITY, "geometry_opacity_map");
      out.opacity = out.maps.containsKey(Slot.OPACITY) ? 1 : in.number("geometry_opacity", 1);
      layer(Term.IOR, "specular_ior", "");
      layer(Term.TRANSMISSION, "transmission_weight", "transmission_weight_map");
      if (in.number("coat_weight", 0) > 0) {
        layer(Term.CLEARCOAT, "coat_weight", "");
        layer(Term.CLEARCOAT_ROUGHNESS, "coat_roughness", "");
      }
      if (in.number("fuzz_weight", 0) > 0) {
        Vector3d fuzz = in.colour("fuzz_color", 1).mul(in.number("fuzz_weight", 0));
        layers = layers.with(Term.SHEEN_COLOUR, new Vec3(fuzz.x, fuzz.y, fuzz.z));
        layer(Term.SHEEN_ROUGHNESS, "fuzz_roughness", "");
      }
    }

    /** Its two PBR materials, and the one for glTF. */
    private void maxPbr() throws IOException {
      out.diffuse = colour(Slot.BASE_COLOUR, "basecolor", 1, "base_color_map", "basecolormap");
      out.emissive =
          colour(
              Slot.EMISSIVE,
              in.has("emit_color") ? "emit_color" : "emissioncolor",
              1,
              "emit_color_map",
              "emissionmap");
      out.metallic = in.number("metalness", 0);
      roughness(
          in.number("roughness", in.number("glossiness", 0)),
          in.number("useglossiness", 2) == 1,
          "roughness_map",
          "glossiness_map",
          "roughnessmap");
      map(Slot.METALLIC, "metalness_map", "metalnessmap");
      map(Slot.NORMAL, "norm_map", "normalmap");
      map(Slot.OCCLUSION, "ao_map", "ambientocclusionmap");
      map(Slot.OPACITY, "opacity_map", "alphamap");
      if (in.number("enableclearcoat", 0) != 0) {
        layer(Term.CLEARCOAT, "clearcoat", "clearcoatmap");
        layer(Term.CLEARCOAT_ROUGHNESS, "clearcoatroughness", "clearcoatroughnessmap");
      }
      if (in.number("enablesheen", 0) != 0) {
        layer(Term.SHEEN_COLOUR, "sheencolor", "sheencolormap");
        layer(Term.SHEEN_ROUGHNESS, "sheenroughness", "");
      }
      if (in.number("enabletransmission", 0) != 0) {
        layer(Term.TRANSMISSION, "transmission", "transmissionmap");
      }
    }

    private void roughness(double value, boolean gloss, String... maps) throws IOException {
      out.roughness = Math.max(0, gloss ? 1 - value : value);
      map(Slot.ROUGHNESS, maps);
      if (gloss) {
        out.maps.computeIfPresent(
            Slot.ROUGHNESS, (slot, map) -> map.with(new TextureBinding.Channel(0, -1, 1)));
      }
    }
  }
}
