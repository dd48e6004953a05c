package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Model;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** A model's materials, each written when a primitive first uses it. */
final class GlbMaterials {
  private static final double SHEAR = 1e-6;

  private final GlbDocument document;
  private final Model model;
  private final GlbImages images;
  private final Map<List<Object>, Integer> written = new HashMap<>();

  GlbMaterials(GlbDocument document, Model model, GlbImages images) {
    this.document = document;
    this.model = model;
    this.images = images;
  }

  /** A material may use only the UV sets that its primitive has, so one can become several. */
  int index(int index, int uvSets) throws IOException {
    Material material = model.materials().get(index);
    Map<Slot, TextureBinding> maps = usable(material, material.textures(), uvSets);
    Map<Layers.Term, TextureBinding> layerMaps =
        usable(material, material.layers().textures(), uvSets);
    Integer result = written.get(List.of(index, maps, layerMaps));
    if (result == null) {
      JsonObject json = write(material, maps);
      if (material.shading() == Material.Shading.METALLIC_ROUGHNESS) {
        addLayers(json, material, layerMaps);
      }
      result = document.add("materials", json);
      written.put(List.of(index, maps, layerMaps), result);
    }
    return result;
  }

  /** Returns the materials that one of the model's has become. */
  List<Integer> copiesOf(int index) {
    return written.entrySet().stream()
        .filter(copy -> copy.getKey().get(0).equals(index))
        .map(Map.Entry::getValue)
        .sorted()
        .toList();
  }

  private <K> Map<K, TextureBinding> usable(
      Material material, Map<K, TextureBinding> all, int uvSets) {
    Map<K, TextureBinding> maps = new TreeMap<>();
    new TreeMap<>(all)
        .forEach(
            (use, map) -> {
              if (uvSets == 0) {
                warn(
                    material,
                    "has textures, but some of its faces have no UVs, and so go without them");
              } else if (images.isReadable(map.texture())) {
                maps.put(
                    use,
                    new TextureBinding(
                        map.texture(),
                        Math.min(map.uvSet(), uvSets - 1),
                        map.strength(),
                        map.sampler(),
                        map.transform()));
              }
            });
    return maps;
  }

  private void addLayers(JsonObject json, Material material, Map<Layers.Term, TextureBinding> maps)
      throws IOException {
    for (Layers.Term term : Layers.Term.values()) {
      Vec3 value = material.layers().factors().get(term);
      if (value != null) {
        document.extend(
            json,
            term.extension(),
            object(
                term.factorKey(),
                term.isColour() ? List.of(value.x(), value.y(), value.z()) : (Object) value.x()));
      }
      TextureBinding map = maps.get(term);
      if (map != null) {
        JsonObject use = use(material, map, images.plain(map.texture(), term.isColour()));
        if (term == Layers.Term.CLEARCOAT_NORMAL) {
          use.addProperty("scale", map.strength());
        }
        document.extend(json, term.extension(), object(term.textureKey(), use));
      }
    }
  }

  private JsonObject write(Material material, Map<Slot, TextureBinding> maps) throws IOException {
    // A factor whose texture is absent is often 1, which alone would glow or turn to metal.
    Predicate<Slot> lost = slot -> material.textures().containsKey(slot) && !maps.containsKey(slot);
    Vec3 glow = lost.test(Slot.EMISSIVE) ? Vec3.ZERO : material.emissive();
    double strength = Math.max(1, Math.max(glow.x(), Math.max(glow.y(), glow.z())));
    Vec4 base = material.baseColour();
    double[] colour = fractions(base.x(), base.y(), base.z(), base.w());
    JsonObject colourMap = colourMap(material, maps);
    JsonObject result =
        object(
            "name",
            material.name(),
            "pbrMetallicRoughness",
            object(
                "baseColorFactor",
                colour,
                "baseColorTexture",
                colourMap,
                "metallicFactor",
                lost.test(Slot.METALLIC) || lost.test(Slot.METALLIC_ROUGHNESS)
                    ? 0
                    : fractions(material.metallic())[0],
                "roughnessFactor",
                fractions(material.roughness())[0],
                "metallicRoughnessTexture",
                surfaceMap(material, maps)),
            "normalTexture",
            plain(material, maps, Slot.NORMAL),
            "occlusionTexture",
            plain(material, maps, Slot.OCCLUSION),
            "emissiveTexture",
            plain(material, maps, Slot.EMISSIVE),
            "emissiveFactor",
            fractions(glow.x() / strength, glow.y() / strength, glow.z() / strength),
            "alphaMode",
            material.alpha().name(),
            "alphaCutoff",
            material.alpha() == Material.Alpha.MASK
                ? (Object) Math.max(0, material.alphaCutoff())
                : null,
            "doubleSided",
            material.doubleSided());
    if (material.shading() == Material.Shading.UNLIT) {
      document.extend(result, "KHR_materials_unlit", new JsonObject());
    } else if (material.shading() == Material.Shading.SPECULAR_GLOSSINESS) {
      Vec3 specular = material.specular();
      document.extend(
          result,
          "KHR_materials_pbrSpecularGlossiness",
          object(
              "diffuseFactor",
              colour,
              "diffuseTexture",
              colourMap,
              "specularFactor",
              fractions(specular.x(), specular.y(), specular.z()),
              "glossinessFactor",
              fractions(1 - material.roughness())[0],
              "specularGlossinessTexture",
              plain(material, maps, Slot.SPECULAR_GLOSSINESS)));
    }
    if (strength > 1 && material.shading() != Material.Shading.UNLIT) {
      document.extend(
          result, "KHR_materials_emissive_strength", object("emissiveStrength", strength));
    }
    return result;
  }

  private @Nullable JsonObject colourMap(Material material, Map<Slot, TextureBinding> maps)
      throws IOException {
    TextureBinding colour = maps.get(Slot.BASE_COLOUR);
    TextureBinding opacity = maps.get(Slot.OPACITY);
    return opacity == null
        ? plain(material, maps, Slot.BASE_COLOUR)
        : use(
            material,
            leading(material, colour, opacity, "colour and opacity"),
            images.withOpacity(colour == null ? -1 : colour.texture(), opacity.texture()));
  }

  private @Nullable JsonObject surfaceMap(Material material, Map<Slot, TextureBinding> maps)
      throws IOException {
    TextureBinding metal = maps.get(Slot.METALLIC);
    TextureBinding rough = maps.get(Slot.ROUGHNESS);
    return maps.containsKey(Slot.METALLIC_ROUGHNESS) || (metal == null && rough == null)
        ? plain(material, maps, Slot.METALLIC_ROUGHNESS)
        : use(
            material,
            leading(material, rough, metal, "roughness and metalness"),
            images.metallicRoughness(
                metal == null ? -1 : metal.texture(), rough == null ? -1 : rough.texture()));
  }

  private TextureBinding leading(
      Material material,
      @Nullable TextureBinding first,
      @Nullable TextureBinding second,
      String which) {
    if (first != null
        && second != null
        && (first.uvSet() != second.uvSet() || !first.transform().equals(second.transform()))) {
      warn(
          material,
          "lays its "
              + which
              + " maps differently. glTF has them in one image, which is laid as the first");
    }
    return Objects.requireNonNull(first != null ? first : second);
  }

  private @Nullable JsonObject plain(Material material, Map<Slot, TextureBinding> maps, Slot slot)
      throws IOException {
    TextureBinding map = maps.get(slot);
    if (map == null) {
      return null;
    }
    JsonObject use = use(material, map, images.plain(map.texture(), slot.srgb()));
    if (map.strength() != 1 && (slot == Slot.NORMAL || slot == Slot.OCCLUSION)) {
      use.addProperty(
          slot == Slot.NORMAL ? "scale" : "strength",
          slot == Slot.NORMAL ? map.strength() : fractions(map.strength())[0]);
    }
    return use;
  }

  private JsonObject use(Material material, TextureBinding map, int image) {
    TextureBinding.Sampler own = map.sampler();
    int minify =
        own.mipmaps() ? own.smoothMinify() ? 9987 : 9986 : own.smoothMinify() ? 9729 : 9728;
    int sampler =
        document.addOnce(
            "samplers",
            object(
                "magFilter",
                own.smoothMagnify() ? 9729 : 9728,
                "minFilter",
                minify,
                "wrapS",
                wrap(own.wrapU()),
                "wrapT",
                wrap(own.wrapV())));
    JsonObject use =
        object(
            "index",
            document.addOnce("textures", object("sampler", sampler, "source", image)),
            "texCoord",
            map.uvSet() == 0 ? null : map.uvSet());
    TextureBinding.UvTransform t = map.transform();
    if (Math.abs(t.uu() - 1)
            + Math.abs(t.vv() - 1)
            + Math.abs(t.uv())
            + Math.abs(t.vu())
            + Math.abs(t.u0())
            + Math.abs(t.v0())
        > 0) {
      double angle = t.vu() == 0 ? 0 : Math.atan2(-t.vu(), t.uu());
      double cos = Math.cos(angle);
      double sin = Math.sin(angle);
      if (Math.abs(cos * t.uv() - sin * t.vv()) > SHEAR) {
        warn(material, "shears a texture, which glTF cannot");
      }
      document.extend(
          use,
          "KHR_texture_transform",
          object(
              "offset",
              List.of(t.u0(), t.v0()),
              "rotation",
              angle,
              "scale",
              List.of(cos * t.uu() - sin * t.vu(), sin * t.uv() + cos * t.vv())));
    }
    return use;
  }

  private static int wrap(TextureBinding.Wrap wrap) {
    return switch (wrap) {
      case REPEAT -> 10497;
      case CLAMP -> 33071;
      case MIRROR -> 33648;
    };
  }

  private static double[] fractions(double... values) {
    return DoubleStream.of(values).map(value -> value > 0 ? Math.min(1, value) : 0).toArray();
  }

  private void warn(Material material, String predicate) {
    document.warnings.add("The material \"" + material.name() + "\" " + predicate + ".");
  }
}
