package dev.backlot.importer.gltf;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Alpha;
import dev.backlot.format.Material.Shading;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.UvTransform;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.SceneBuilder;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the materials that a document's meshes use, with their textures. */
final class GltfMaterials {
  private static final String SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";

  /** How much of clear glass is still drawn, so that its shape and highlights can be seen. */
  private static final double GLASS_OPACITY = 0.25;

  /** Layers that plainly change a look: the extension, its strength, and its name for people. */
  private static final List<List<String>> UNDRAWN =
      List.of(
          List.of("KHR_materials_clearcoat", "clearcoatFactor", "Clear coat"),
          List.of("KHR_materials_iridescence", "iridescenceFactor", "Iridescence"),
          List.of("KHR_materials_anisotropy", "anisotropyStrength", "Anisotropy"),
          List.of("KHR_materials_sheen", "sheenColorFactor", "Sheen"),
          List.of(
              "KHR_materials_diffuse_transmission", "diffuseTransmissionFactor", "Translucency"));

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

  private Material read(Json material, int index) throws IOException {
    boolean unlit = material.hasExtension("KHR_materials_unlit");
    boolean glossy = !unlit && material.hasExtension(SPECULAR_GLOSSINESS);
    Json model =
        glossy ? material.extension(SPECULAR_GLOSSINESS) : material.child("pbrMetallicRoughness");
    Map<Slot, TextureBinding> textures = new EnumMap<>(Slot.class);
    bind(textures, Slot.BASE_COLOUR, model.child(glossy ? "diffuseTexture" : "baseColorTexture"));
    bind(textures, Slot.METALLIC_ROUGHNESS, model.child("metallicRoughnessTexture"));
    bind(textures, Slot.SPECULAR_GLOSSINESS, model.child("specularGlossinessTexture"));
    bind(textures, Slot.NORMAL, material.child("normalTexture"));
    bind(textures, Slot.OCCLUSION, material.child("occlusionTexture"));
    bind(textures, Slot.EMISSIVE, material.child("emissiveTexture"));
    noteUndrawnLayers(material);

    double[] base = model.numbers(glossy ? "diffuseFactor" : "baseColorFactor", 1, 1, 1, 1);
    Alpha alpha =
        switch (material.text("alphaMode", "")) {
          case "MASK" -> Alpha.MASK;
          case "BLEND" -> Alpha.BLEND;
          default -> Alpha.OPAQUE;
        };
    double opacity = base[3];
    double clear = material.extension("KHR_materials_transmission").number("transmissionFactor", 0);
    if (clear > 0 && alpha != Alpha.MASK) {
      opacity =
          (alpha == Alpha.BLEND ? opacity : 1) * (1 - Math.min(clear, 1) * (1 - GLASS_OPACITY));
      alpha = Alpha.BLEND;
      scene.warn("Glass (transmission) is drawn as plain transparency, with no refraction.");
    }
    Vec3 glow = material.vector("emissiveFactor", 0);
    double strength =
        material.extension("KHR_materials_emissive_strength").number("emissiveStrength", 1);
    return new Material(
        material.text("name", "Material " + index),
        unlit ? Shading.UNLIT : glossy ? Shading.SPECULAR_GLOSSINESS : Shading.METALLIC_ROUGHNESS,
        new Vec4(base[0], base[1], base[2], opacity),
        glossy ? 0 : model.number("metallicFactor", 1),
        glossy ? 1 - model.number("glossinessFactor", 1) : model.number("roughnessFactor", 1),
        glossy ? model.vector("specularFactor", 1) : Vec3.ZERO,
        new Vec3(glow.x() * strength, glow.y() * strength, glow.z() * strength),
        alpha,
        material.number("alphaCutoff", 0.5),
        material.flag("doubleSided", false),
        textures);
  }

  /** Warns of what is not drawn, and links its textures so that they count as used, or missing. */
  private void noteUndrawnLayers(Json material) throws IOException {
    for (List<String> layer : UNDRAWN) {
      Json extension = material.extension(layer.get(0));
      String key = layer.get(1);
      boolean present =
          key.contains("Color")
              ? !extension.vector(key, 0).equals(Vec3.ZERO)
              : extension.number(key, 0) != 0;
      if (present) {
        scene.warn(layer.get(2) + " (" + layer.get(0) + ") is not drawn.");
      }
    }
    for (String name : material.child("extensions").keys()) {
      if (name.startsWith("KHR_materials_") && !name.equals(SPECULAR_GLOSSINESS)) {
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

  private void bind(Map<Slot, TextureBinding> textures, Slot slot, Json use) throws IOException {
    if (!use.has("index")) {
      return;
    }
    Json texture = root.element("textures", use.index("index"));
    int image = image(texture);
    if (image < 0) {
      scene.warn("A texture has no image in a format that Backlot reads, and is left out.");
      return;
    }
    Json transform = use.extension("KHR_texture_transform");
    int uvSet = transform.index("texCoord", use.index("texCoord", 0));
    if (uvSet > 1) {
      scene.warn("A texture uses a third set of texture coordinates; it is drawn with the first.");
    }
    textures.put(
        slot,
        new TextureBinding(
            link(image, ImageUse.of(slot)),
            uvSet > 1 ? 0 : uvSet,
            use.number(slot == Slot.NORMAL ? "scale" : "strength", 1),
            texture.has("sampler")
                ? sampler(root.element("samplers", texture.index("sampler")))
                : Sampler.DEFAULT,
            transform(transform)));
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

  private static boolean isFile(Json image) throws CompileException {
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
    double[] offset = transform.numbers("offset", 0, 0);
    double[] scale = transform.numbers("scale", 1, 1);
    double cos = Math.cos(transform.number("rotation", 0));
    double sin = Math.sin(transform.number("rotation", 0));
    return new UvTransform(
        cos * scale[0], sin * scale[1], offset[0], 0 - sin * scale[0], cos * scale[1], offset[1]);
  }
}
