package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.MaterialPointers;
import dev.backlot.format.Model;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.io.IOException;
import java.util.EnumMap;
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
    Map<Slot, TextureBinding> maps = usable(material, uvSets);
    Integer result = written.get(List.of(index, maps));
    if (result == null) {
      result =
          document.add(
              "materials", document.withMetadata(write(material, maps), material.metadata()));
      written.put(List.of(index, maps), result);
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

  private Map<Slot, TextureBinding> usable(Material material, int uvSets) {
    Map<Slot, TextureBinding> maps = new EnumMap<>(Slot.class);
    material
        .textures()
        .forEach(
            (slot, map) -> {
              if (uvSets == 0) {
                warn(
                    material,
                    "has textures, but some of its faces have no UVs, and so go without them");
              } else if (slot == Slot.HEIGHT) {
                warn(material, "has a height map, which glTF has no place for. It is left out");
              } else if (images.isReadable(map.texture())) {
                maps.put(slot, map.withUvSet(Math.min(map.uvSet(), uvSets - 1)));
              }
            });
    return maps;
  }

  private JsonObject write(Material material, Map<Slot, TextureBinding> maps)
      throws IOException { // A factor whose texture is absent is often 1, which alone would glow or
    // turn to metal.
    Predicate<Slot> lost = slot -> material.textures().containsKey(slot) && !maps.containsKey(slot);
    Vec3 glow = lost.test(Slot.EMISSIVE) ? Vec3.ZERO : material.emissive();
    double strength = Math.max(1, glow.largest());
    Vec4 base = material.baseColour();
    double[] colour = fractions(base.x(), base.y(), base.z(), base.w());
    JsonObject json =
        object(
            "name",
            material.name(),
            "pbrMetallicRoughness",
            object(
                "baseColorFactor",
                colour,
                "metallicFactor",
                lost.test(Slot.METALLIC) || lost.test(Slot.METALLIC_ROUGHNESS)
                    ? 0
                    : fractions(material.metallic())[0],
                "roughnessFactor",
                fractions(material.roughness())[0]),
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
    switch (material.shading()) {
      case UNLIT -> document.extension(json, "KHR_materials_unlit");
      case SPECULAR_GLOSSINESS -> {
        Vec3 specular = material.specular();
        document.extend(
            json,
            "KHR_materials_pbrSpecularGlossiness",
            object(
                "diffuseFactor",
                colour,
                "specularFactor",
                fractions(specular.x(), specular.y(), specular.z()),
                "glossinessFactor",
                fractions(1 - material.roughness())[0]));
      }
      case METALLIC_ROUGHNESS ->
          new TreeMap<>(material.layers().factors())
              .forEach(
                  (term, value) ->
                      document.put(
                          json,
                          term.pointer(),
                          term.isColour()
                              ? List.of(value.x(), value.y(), value.z())
                              : (Object) value.x()));
    }
    if (strength > 1 && material.shading() != Material.Shading.UNLIT) {
      document.put(json, MaterialPointers.EMISSIVE_STRENGTH, strength);
    }
    addMaps(json, material, new EnumMap<>(maps));
    return json;
  }

  private void addMaps(JsonObject json, Material material, Map<Slot, TextureBinding> maps)
      throws IOException {
    Map<Slot, JsonObject> uses = new EnumMap<>(Slot.class);
    TextureBinding opacity = maps.remove(Slot.OPACITY);
    TextureBinding metal = maps.remove(Slot.METALLIC);
    TextureBinding rough = maps.remove(Slot.ROUGHNESS);
    if (opacity != null) {
      TextureBinding colour = maps.remove(Slot.BASE_COLOUR);
      uses.put(
          Slot.BASE_COLOUR,
          use(
              material,
              leading(material, colour, opacity, "colour and opacity"),
              images.withOpacity(colour, opacity)));
    }
    if (metal != null || rough != null) {
      uses.put(
          Slot.METALLIC_ROUGHNESS,
          use(
              material,
              leading(material, rough, metal, "roughness and metalness"),
              images.metallicRoughness(metal, rough)));
    }
    for (Map.Entry<Slot, TextureBinding> each : maps.entrySet()) {
      Slot slot = each.getKey();
      TextureBinding map = each.getValue();
      // A layer's extension excludes those of the other shadings.
      if (slot.compareTo(Slot.OPACITY) > 0
          ? material.shading() == Material.Shading.METALLIC_ROUGHNESS
          : slot != Slot.SPECULAR_GLOSSINESS
              || material.shading() == Material.Shading.SPECULAR_GLOSSINESS) {
        JsonObject use = use(material, map, images.plain(map, slot));
        if (map.strength() != 1 && (slot.isNormal() || slot == Slot.OCCLUSION)) {
          use.addProperty(
              slot.isNormal() ? "scale" : "strength",
              slot.isNormal() ? map.strength() : fractions(map.strength())[0]);
        }
        uses.put(slot, use);
      }
    }
    uses.forEach(
        (slot, use) ->
            List.of(Material.Shading.METALLIC_ROUGHNESS, material.shading())
                .forEach(shading -> document.put(json, slot.pointer(shading), use)));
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
            document.addOnce("textures", images.texture(sampler, image)),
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
