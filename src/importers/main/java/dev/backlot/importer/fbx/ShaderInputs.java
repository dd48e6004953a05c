package dev.backlot.importer.fbx;

import dev.backlot.format.TextureBinding;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.scene.ImageUse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3d;

/**
 * A material's values and textures. An editor's own shader has them under names such as
 * "3dsMax|Parameters|roughness", which are known here by their last part, in lower case.
 */
final class ShaderInputs {
  private final FbxObject material;
  private final FbxTextures textures;
  private final String secondUvs;
  private final Map<String, String> names = new HashMap<>();
  private final Map<String, FbxObject> connected = new HashMap<>();

  ShaderInputs(
      FbxObject material, List<FbxObject.Connection> more, FbxTextures textures, String secondUvs) {
    this.material = material;
    this.textures = textures;
    this.secondUvs = secondUvs;
    material.stated().stream()
        .filter(name -> name.contains("|"))
        .forEach(name -> names.put(key(name), name));
    Stream.concat(material.inputs().stream(), more.stream())
        .filter(link -> link.object().kind.endsWith("Texture"))
        .forEach(link -> connected.putIfAbsent(key(link.property()), link.object()));
  }

  private static String key(String name) {
    return name.contains("|")
        ? name.substring(name.lastIndexOf('|') + 1).toLowerCase(Locale.ROOT)
        : name;
  }

  boolean has(String key) {
    return names.containsKey(key);
  }

  double number(String key, double absent) {
    return material.number(names.getOrDefault(key, key), absent);
  }

  Vector3d colour(String key, double absent) {
    return material.vector(names.getOrDefault(key, key), absent);
  }

  /** Returns the first of these inputs' textures that is connected and not switched off. */
  Optional<TextureBinding> map(ImageUse use, String... keys) throws IOException {
    for (String key : keys) {
      FbxObject texture = connected.get(key);
      // Stingray's switch for "tex_color_map" is "use_color_map", and 3ds Max's is "color_map_on".
      String toggle = key.startsWith("tex_") ? "use_" + key.substring(4) : key + "_on";
      if (texture != null && number(toggle, 1) != 0) {
        return textures.bind(texture, use, secondUvs);
      }
    }
    return Optional.empty();
  }
}
