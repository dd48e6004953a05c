package dev.backlot.importer.gltf;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Alpha;
import dev.backlot.format.Material.Shading;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.MaterialPointers;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.UvTransform;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads the materials that a document's meshes use, with their textures. */
final class GltfMaterials {
  private static final String SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";

  /** OpenGL 3.3 promises 16 texture units, and the preview keeps six for light and for blending. */
  private static final int MAPS_ON_ANY_GPU = 10;

  private final SceneBuilder scene;
  private final Json root;
  private final BufferViews views;
  private final Map<Integer, Integer> indices = new HashMap<>();

  GltfMaterials(SceneBuilder scene, Json root, BufferViews views) {
    this.scene = scene;
    this.root = root;
    this.views = views;
  }

  /** Returns the scene's index of a material. */
  int get(int index) throws IOException {
    Integer added = indices.get(index);
    if (added == null) {
      added = scene.add(read(root.element("materials", index), index));
      indices.put(index, added);
    }
    return added;
  }

  /** Returns the scene's index of a material that some mesh uses. */
  OptionalInt find(int index) {
    Integer added = indices.get(index);
    return added == null ? OptionalInt.empty() : OptionalInt.of(added);
  }

  private Material read(Json material, int index) throws IOException {
    boolean unlit = material.hasExtension("KHR_materials_unlit");
    boolean glossy = !unlit && material.hasExtension(SPECULAR_GLOSSINESS);
    Json model =
        glossy ? material.extension(SPECULAR_GLOSSINESS) : material.child("pbrMetallicRoughness");
    Map<Slot, TextureBinding> textures = new EnumMap<>(Slot.class);
    Shading shading =
        unlit ? Shading.UNLIT : glossy ? Shading.SPECULAR_GLOSSINESS : Shading.METALLIC_ROUGHNESS;
    for (Slot slot : Slot.values()) {
      if (!slot.pointer(shading).isEmpty()
          && slot != (glossy ? Slot.METALLIC_ROUGHNESS : Slot.SPECULAR_GLOSSINESS)) {
        binding(material.at(slot.pointer(shading)), ImageUse.of(slot))
            .ifPresent(map -> textures.put(slot, map));
      }
    }
    String name = material.text("name", "Material " + index);
    List<String> spare =
        textures.keySet().stream()
            .skip(MAPS_ON_ANY_GPU)
            .map(slot -> Json.lastKey(slot.pointer(shading)))
            .toList();
    if (!spare.isEmpty()) {
      scene.warn(
          "The material "
              + Faults.quote(name)
              + " has so many maps that a GPU with only 16 texture units may leave out "
              + String.join(", ", spare)
              + ".");
    }
    linkUnknownMaps(material);

    double[] base = model.numbers(glossy ? "diffuseFactor" : "baseColorFactor", 1, 1, 1, 1);
    Alpha alpha =
        switch (material.text("alphaMode", "")) {
          case "MASK" -> Alpha.MASK;
          case "BLEND" -> Alpha.BLEND;
          default -> Alpha.OPAQUE;
        };
    Vec3 glow = material.vector("emissiveFactor", 0);
    double strength =
        material.extension("KHR_materials_emissive_strength").number("emissiveStrength", 1);
    return new Material(
        name,
        shading,
        new Vec4(base[0], base[1], base[2], base[3]),
        glossy ? 0 : model.number("metallicFactor", 1),
        glossy ? 1 - model.number("glossinessFactor", 1) : model.number("roughnessFactor", 1),
        glossy ? model.vector("specularFactor", 1) : Vec3.ZERO,
        glow.times(strength),
        alpha,
        material.number("alphaCutoff", 0.5),
        material.flag("doubleSided", false),
        textures,
        layers(material),
        material.metadata(""));
  }

  private static Layers layers(Json material) throws IOException {
    Layers layers = Layers.NONE;
    for (Layers.Term term : Layers.Term.values()) {
      Json layer = material.ownerOf(term.pointer());
      String key = Json.lastKey(term.pointer());
      if (layer.has(key)) {
        layers =
            term.isColour()
                ? layers.with(term, layer.vector(key, 0))
                : layers.with(term, layer.number(key, 0));
      }
    }
    return layers;
  }

  /** Links the textures of any extension, so that they count as used, or as missing. */
  private void linkUnknownMaps(Json material) throws IOException {
    for (String name : material.child("extensions").keys()) {
      if (material.child("extensions").object().get(name).isJsonObject()) {
        Json extension = material.extension(name);
        for (String key : extension.keys()) {
          if (key.endsWith("Texture") && extension.child(key).has("index")) {
            int image = image(root.element("textures", extension.child(key).index("index")));
            if (image >= 0 && isFile(root.element("images", image))) {
              link(image, ImageUse.of(key.contains("Color")));
            }
          }
        }
      }
    }
  }

  private Optional<TextureBinding> binding(Json use, ImageUse kind) throws IOException {
    if (!use.has("index")) {
      return Optional.empty();
    }
    Json texture = root.element("textures", use.index("index"));
    int image = image(texture);
    if (image < 0) {
      scene.warn("A texture has no image in a format that Backlot reads, and is left out.");
      return Optional.empty();
    }
    Json transform = use.extension("KHR_texture_transform");
    int uvSet = transform.index("texCoord", use.index("texCoord", 0));
    if (uvSet > 1) {
      scene.warn("A texture uses a third set of texture coordinates; it is drawn with the first.");
    }
    return Optional.of(
        new TextureBinding(
            link(image, kind),
            uvSet,
            use.number(kind == ImageUse.NORMAL ? "scale" : "strength", 1),
            texture.has("sampler")
                ? sampler(root.element("samplers", texture.index("sampler")))
                : Sampler.DEFAULT,
            transform(transform),
            TextureBinding.Channel.USUAL));
  }

  /** Prefers an extension's image, as a game would, unless only the fallback's file is there. */
  private int image(Json texture) throws CompileException {
    int fallback = texture.index("source", -1);
    for (String name : List.of("KHR_texture_basisu", "EXT_texture_webp", "MSFT_texture_dds")) {
      int source = texture.extension(name).index("source", -1);
      if (source >= 0 && (fallback < 0 || isPresent(root.element("images", source)))) {
        return source;
      }
    }
    return fallback;
  }

  private boolean isPresent(Json image) throws CompileException {
    return !isFile(image) || scene.job().exists(image.text("uri", ""), scene.job().source());
  }

  static boolean isFile(Json image) throws CompileException {
    return !image.has("bufferView") && !BufferViews.isInline(image.text("uri", ""));
  }

  private int link(int index, ImageUse use) throws IOException {
    Json image = root.element("images", index);
    if (isFile(image)) {
      return scene.textures().link(image.text("uri", ""), scene.job().source(), use);
    }
    return scene
        .textures()
        .embed(
            index,
            image.text("name", ""),
            () ->
                image.has("bufferView")
                    ? views.get(image.index("bufferView"))
                    : views.inline(image),
            use);
  }

  private static Sampler sampler(Json sampler) throws CompileException {
    // OpenGL's numbers: NEAREST is 9728, LINEAR 9729, and the four with mipmaps 9984 to 9987.
    int minify = sampler.index("minFilter", 9987);
    return new Sampler(
        wrap(sampler.index("wrapS", 0)),
        wrap(sampler.index("wrapT", 0)),
        sampler.index("magFilter", 9729) != 9728,
        minify % 2 == 1,
        minify >= 9984);
  }

  private static Wrap wrap(int mode) {
    return switch (mode) {
      case 33071 -> Wrap.CLAMP;
      case 33648 -> Wrap.MIRROR;
      default -> Wrap.REPEAT;
    };
  }

  private static UvTransform transform(Json transform) throws CompileException {
    return MaterialPointers.transform(
        transform.numbers("offset", 0, 0),
        transform.number("rotation", 0),
        transform.numbers("scale", 1, 1));
  }
}
